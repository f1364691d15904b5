"""Runs inside Blender, for scripts/check-blender. It fails beyond the default tolerances."""
import json
import math
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer uses this name, which Debian's NumPy no longer has

model, samples = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.import_scene.gltf(filepath=model)
with open(samples, encoding="utf-8") as file:
    exact = json.load(file)

scene = bpy.context.scene
worst = 0
for channel in exact["channels"]:
    node = bpy.data.objects[channel["node"]]
    values = numpy.array(channel["values"])
    turns = channel["name"] == "Rotation"
    error = 0
    for time, value in zip(exact["times"], values):
        fraction, frame = math.modf(time * scene.render.fps)
        scene.frame_set(int(frame), subframe=fraction)
        # Blender has z up, where glTF has y.
        if turns:
            w, x, y, z = node.rotation_quaternion
            played = numpy.array([w, x, z, -y]) / numpy.linalg.norm([w, x, y, z])
            chord = min(numpy.linalg.norm(played - sign * value) for sign in (1, -1))
            error = max(error, math.degrees(4 * math.asin(chord / 2)))
        else:
            x, y, z = node.location
            error = max(error, numpy.abs([x, z, -y] - value).max())
    allowed = 0.01 if turns else 1e-4 * numpy.ptp(values, axis=0).max()
    keys = max(len(curve.keyframe_points) for curve in node.animation_data.action.fcurves
               if curve.data_path.startswith("rotation") == turns)
    print(f"{channel['node']} {channel['name']}: {keys} keys, off by {error:.2g} of {allowed:.2g}")
    worst = max(worst, error / allowed)
sys.exit(0 if worst <= 1 else 1)
