#!/usr/bin/env python3
"""Writes car.glb: a small car in metres, which faces +z and has its left side at +x."""
import json
import struct
from math import cos, hypot, pi, radians, sin
from pathlib import Path

# name: (colour, metalness, roughness)
MATERIALS = {'Paint': ((.6, .03, .02, 1), .3, .35), 'Trim': ((.03, .03, .035, 1), 0, .8),
             'Chrome': ((.9, .9, .9, 1), .6, .3), 'Seat': ((.45, .25, .1, 1), 0, .7),
             'Lamp': ((1, .95, .7, 1), 0, .3), 'Glass': ((.35, .55, .7, .4), 0, .1)}
gltf = {'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],
        'nodes': [{'name': 'Car', 'children': []}], 'meshes': [], 'accessors': [],
        'bufferViews': [], 'animations': [],
        'cameras': [{'type': 'perspective', 'perspective': {'yfov': radians(40), 'znear': .1}}],
        'materials': [{'name': name, 'alphaMode': 'BLEND' if color[3] < 1 else 'OPAQUE',
                       'pbrMetallicRoughness': {'baseColorFactor': color, 'metallicFactor': metal,
                                                'roughnessFactor': rough}}
                      for name, (color, metal, rough) in MATERIALS.items()]}
data = bytearray()
exploded = {}


def accessor(rows):
    packed = b''.join(struct.pack(f'<{len(row)}f', *row) for row in rows)
    gltf['bufferViews'].append({'buffer': 0, 'byteOffset': len(data), 'byteLength': len(packed)})
    data.extend(packed)
    columns = list(zip(*struct.iter_unpack(f'<{len(rows[0])}f', packed)))
    gltf['accessors'].append({
        'bufferView': len(gltf['bufferViews']) - 1, 'componentType': 5126, 'count': len(rows),
        'type': 'SCALAR' if len(columns) == 1 else f'VEC{len(columns)}',
        'min': [min(c) for c in columns], 'max': [max(c) for c in columns]})
    return len(gltf['accessors']) - 1


def prism(material, outline, x0, x1):
    """A convex outline of (z, y), anticlockwise, drawn out along x. Gives triangles with normals."""
    x0, x1 = sorted((x0, x1))
    corners = []
    for (za, ya), (zb, yb) in zip(outline, outline[1:] + outline[:1]):
        length = hypot(zb - za, yb - ya)
        normal = (0, (za - zb) / length, (yb - ya) / length)
        quad = [(x0, ya, za), (x1, ya, za), (x1, yb, zb), (x0, yb, zb)]
        corners += [(quad[i], normal) for i in (0, 1, 2, 0, 2, 3)]
    for a, b in zip(outline[1:], outline[2:]):
        corners += [((x0, y, z), (-1, 0, 0)) for z, y in (outline[0], a, b)]
        corners += [((x1, y, z), (1, 0, 0)) for z, y in (outline[0], b, a)]
    return material, corners


def box(material, x, y, z):
    return prism(material, [(z[0], y[0]), (z[1], y[0]), (z[1], y[1]), (z[0], y[1])], *x)


def disc(material, radius, half):
    return prism(material, [(radius * cos(i * pi / 10), radius * sin(i * pi / 10))
                            for i in range(20)], -half, half)


def part(name, at, shapes, away=None, parent=0):
    primitives = []
    for index, material in enumerate(MATERIALS):
        if corners := [c for own, shape in shapes if own == material for c in shape]:
            points, normals = zip(*corners)
            primitives.append({'material': index, 'attributes': {'POSITION': accessor(points),
                                                                 'NORMAL': accessor(normals)}})
    gltf['meshes'].append({'primitives': primitives})
    gltf['nodes'].append({'name': name, 'translation': at, 'mesh': len(gltf['meshes']) - 1})
    node = len(gltf['nodes']) - 1
    gltf['nodes'][parent].setdefault('children', []).append(node)
    if away:
        exploded[node] = [at, [a + b for a, b in zip(at, away)]]
    return node


def animate(name, path, values_by_node):
    times = accessor([(0,), (1,)])
    gltf['animations'].append({
        'name': name,
        'samplers': [{'input': times, 'output': accessor(v)} for v in values_by_node.values()],
        'channels': [{'sampler': i, 'target': {'node': node, 'path': path}}
                     for i, node in enumerate(values_by_node)]})


def hinge(name, node, axis, degrees):
    half = radians(degrees) / 2
    animate(name, 'rotation', {node: [(0, 0, 0, 1), (*(sin(half) * a for a in axis), cos(half))]})


WIDE = (-.85, .85)
part('Body', (0, 0, 0), [
    box('Trim', (-.8, .8), (.22, .35), (-1.95, 2)),
    prism('Paint', [(-1.9, .35), (-.5, .35), (-.5, .95), (-1.7, .95), (-1.9, .8)], *WIDE),
    box('Paint', WIDE, (.35, .9), (.8, .9)), box('Paint', WIDE, (.35, .74), (1.85, 1.95)),
    *(prism('Paint', [(.9, .35), (1.85, .35), (1.85, .74), (.9, .88)], x * .7, x * .85)
      for x in (1, -1)),
    *(box('Lamp', (x * .45, x * .75), (.54, .68), (1.95, 1.98)) for x in (1, -1))])
part('Roof', (0, .95, 0), [
    prism('Glass', [(-1.5, 0), (.8, 0), (.3, .48), (-1.1, .48)], -.76, .76),
    box('Paint', (-.78, .78), (.48, .53), (-1.13, .33))], (0, 1.2, 0))
part('Seats', (0, .35, 0), [
    shape for x in (1, -1) for shape in (box('Seat', (x * .1, x * .65), (0, .2), (-.3, .3)),
                                         box('Seat', (x * .1, x * .65), (0, .8), (-.45, -.3)))],
     (0, .5, 0))
part('Engine', (0, .35, 1.35), [box('Chrome', (-.4, .4), (0, .3), (-.35, .35)),
                                box('Trim', (-.25, .25), (.3, .38), (-.3, .3))], (0, .6, .3))
for side, x in (('L', 1), ('R', -1)):
    door = part('Door' + side, (x * .85, .35, .8),
                [box('Paint', (-x * .08, 0), (.01, .6), (-1.29, -.01))], (x * 1.1, .2, 0))
    part('Handle' + side, (x * .05, .45, -1.1),
         [box('Chrome', (-x * .05, 0), (-.02, .02), (-.09, .09))], parent=door)
    hinge('Door' + side, door, (0, 1, 0), -x * 65)
    for end, z in (('F', 1.3), ('R', -1.2)):
        part(f'Wheel{end}{side}', (x * .8, .34, z),
             [disc('Trim', .34, .12), disc('Chrome', .19, .13)], (x * .9, 0, 0))
hood = part('Hood', (0, .9, .9),
            [prism('Paint', [(0, -.02), (1.05, -.17), (1.05, -.13), (0, .03)], *WIDE)], (0, 1.1, .4))
hinge('Hood', hood, (1, 0, 0), -55)
animate('Explode', 'translation', exploded)
gltf['nodes'].append({'name': 'Camera', 'camera': 0, 'translation': (0, 1, 7)})
gltf['nodes'][0]['children'].append(len(gltf['nodes']) - 1)

gltf['buffers'] = [{'byteLength': len(data)}]
text = json.dumps(gltf, separators=(',', ':')).encode()
text += b' ' * (-len(text) % 4)
Path(__file__).with_name('car.glb').write_bytes(
    struct.pack('<4sIII4s', b'glTF', 2, 28 + len(text) + len(data), len(text), b'JSON') + text
    + struct.pack('<I4s', len(data), b'BIN\0') + data)
