#!/usr/bin/env python3
"""Writes pip.glb, and where its nodes and vertices are at a few times, for the tests.

Pip is 1.5 m tall, faces +z, has its left hand at +x, and rests in a T-pose.
"""
import json
import struct
from math import acos, atan2, cos, hypot, pi, radians, sin, sqrt
from pathlib import Path

HERE = Path(__file__).resolve().parent
RATE = 30  # keys a second
SIDES = (('l', 1), ('r', -1))
SKIN, SHIRT, TROUSERS, DARK = (.85, .52, .33), (.9, .25, .07), (.05, .14, .36), (.03, .02, .02)
HEAD, HEAD_RADIUS = (0, 1.32, 0), .175
LIMB = .31  # thigh and shin alike

# name: (parent, place at rest in the model's space)
BONES = {'root': (None, (0, 0, 0)), 'hips': ('root', (0, .74, 0)), 'spine': ('hips', (0, .84, 0)),
         'chest': ('spine', (0, .97, 0)), 'neck': ('chest', (0, 1.12, 0)),
         'head': ('neck', (0, 1.18, 0))}
for s, x in SIDES:
    for parent, name, (bx, by, bz) in (
            ('chest', 'shoulder', (.05, 1.06, 0)), ('shoulder', 'upperarm', (.17, 1.06, 0)),
            ('upperarm', 'forearm', (.39, 1.06, 0)), ('forearm', 'hand', (.6, 1.06, 0)),
            ('hips', 'thigh', (.085, .7, 0)), ('thigh', 'shin', (.085, .39, 0)),
            ('shin', 'foot', (.085, .08, 0)), ('foot', 'toe', (.085, .02, .1))):
        BONES[f'{name}.{s}'] = (parent if parent in BONES else f'{parent}.{s}', (x * bx, by, bz))
NAMES = list(BONES)
NODES = NAMES + ['body', 'face']
MORPHS = ['Smile', 'Blink']


def add(a, b, k=1):
    return tuple(p + k * q for p, q in zip(a, b))


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a):
    return tuple(p / (hypot(*a) or 1) for p in a)


def product(a, b):
    """Of quaternions, which are x, y, z, w."""
    return (*add(add(cross(a, b), b[:3], a[3]), a[:3], b[3]),
            a[3] * b[3] - sum(p * q for p, q in zip(a[:3], b)))


def rotate(q, v):
    return product(product(q, (*v, 0)), (-q[0], -q[1], -q[2], q[3]))[:3]


def turn(x=0, y=0, z=0):
    """In degrees: about z, then x, then y."""
    x, y, z = (radians(angle) / 2 for angle in (x, y, z))
    return product((0, sin(y), 0, cos(y)), product((sin(x), 0, 0, cos(x)), (0, 0, sin(z), cos(z))))


def offset(bone):
    parent, place = BONES[bone]
    return add(place, BONES[parent][1], -1) if parent else place


class Mesh:
    def __init__(self):
        self.points, self.colors, self.bones, self.triangles = [], [], [], []
        self.morphs = [[] for _ in MORPHS]

    def tube(self, origin, axis, rings, sides=8):
        """A ring is (distance along the axis, two radii, colour, bones that share it equally)."""
        first = len(self.points)
        u = (0, 1, 0) if axis[0] else (1, 0, 0)
        v = cross(axis, u)
        for along, (ru, rv), color, bones in rings:
            for i in range(sides):
                angle = 2 * pi * i / sides
                self.points.append(
                    add(add(add(origin, axis, along), u, ru * cos(angle)), v, rv * sin(angle)))
                self.colors.append(color)
                self.bones.append(bones.split())
        for ring in range(first, len(self.points) - sides, sides):
            for i in range(sides):
                a, b = ring + i, ring + (i + 1) % sides
                self.triangles += [(a, b, b + sides), (a, b + sides, a + sides)]

    def normals(self):
        places = [tuple(round(p, 6) for p in point) for point in self.points]
        sums = dict.fromkeys(places, (0, 0, 0))
        for corners in self.triangles:
            a, b, c = (self.points[i] for i in corners)
            for i in corners:
                sums[places[i]] = add(sums[places[i]], cross(add(b, a, -1), add(c, a, -1)))
        return [unit(sums[place]) for place in places]


def make_body():
    body = Mesh()
    body.tube((0, 0, 0), (0, 1, 0), [
        (.63, (0, 0), TROUSERS, 'hips'), (.68, (.15, .1), TROUSERS, 'hips'),
        (.78, (.15, .11), TROUSERS, 'hips'), (.785, (.158, .118), SHIRT, 'hips'),
        (.87, (.14, .11), SHIRT, 'spine'), (.98, (.155, .115), SHIRT, 'spine chest chest'),
        (1.08, (.165, .09), SHIRT, 'chest'), (1.125, (.06, .055), SHIRT, 'chest'),
        (1.13, (.045, .045), SKIN, 'neck'), (1.19, (.045, .045), SKIN, 'head')], 10)
    body.tube(HEAD, (0, 1, 0), [
        (-HEAD_RADIUS * cos(radians(a)), (HEAD_RADIUS * sin(radians(a)) * (1 + .06 * (a > 119)),) * 2,
         SKIN if a < 119 else (.16, .06, .02), 'head')
        for a in (0, 30, 55, 78, 98, 118, 120, 150, 180)], 12)
    for s, x in SIDES:
        def rings(*rows):
            return [(along, (r, r), color, ' '.join(f'{bone}.{s}' for bone in bones.split()))
                    for along, r, color, bones in rows]
        body.tube((0, 1.06, 0), (x, 0, 0), rings(
            (.1, .05, SHIRT, 'shoulder'), (.18, .058, SHIRT, 'shoulder upperarm upperarm'),
            (.3, .052, SHIRT, 'upperarm'), (.305, .04, SKIN, 'upperarm'),
            (.39, .039, SKIN, 'upperarm forearm'), (.46, .039, SKIN, 'forearm'),
            (.6, .028, SKIN, 'forearm hand'), (.65, .048, SKIN, 'hand'), (.7, .036, SKIN, 'hand'),
            (.72, 0, SKIN, 'hand')))
        body.tube((x * .085, 0, 0), (0, 1, 0), rings(
            (.07, .04, TROUSERS, 'shin foot'), (.31, .054, TROUSERS, 'shin'),
            (.39, .057, TROUSERS, 'shin thigh'), (.47, .063, TROUSERS, 'thigh'),
            (.66, .074, TROUSERS, 'thigh'), (.73, .04, TROUSERS, 'thigh')))
        white = (.85, .85, .8)
        body.tube((x * .085, .05, 0), (0, 0, 1), rings(
            (-.075, 0, white, 'foot'), (-.05, .05, white, 'foot'), (.1, .05, white, 'foot toe'),
            (.15, .036, white, 'toe'), (.17, 0, white, 'toe')))
    return body


def make_face():
    face = Mesh()

    def on_head(x, y):
        return add(HEAD, (x, y, sqrt((HEAD_RADIUS + .002) ** 2 - x * x - y * y)))

    def patch(shape):
        """A fan. `shape` places a point of the unit disc, given Smile and Blink."""
        first = len(face.points)
        for u, v in [(0, 0)] + [(cos(pi * i / 5), sin(pi * i / 5)) for i in range(10)]:
            face.points.append(on_head(*shape(u, v, 0, 0)))
            face.colors.append(DARK)
            face.bones.append(['head'])
            for morph, weights in zip(face.morphs, ((1, 0), (0, 1))):
                morph.append(add(on_head(*shape(u, v, *weights)), face.points[-1], -1))
        face.triangles += [(first, first + 1 + i, first + 1 + (i + 1) % 10) for i in range(10)]

    for _, x in SIDES:
        patch(lambda u, v, smile, blink: (x * .06 + .018 * u, .015 + (.028 - .024 * blink) * v))
    patch(lambda u, v, smile, blink: ((.03 + .03 * smile) * u,
                                      -.065 + (.006 + .016 * smile) * v + .025 * smile * u * u))
    return face


def stance(drop=.015, lean=0):
    """Arms down. Keys are bones for rotations, 'at' + bone for places, and 'face' for weights."""
    pose = {'at hips': (0, .74 - drop, 0), 'spine': turn(x=lean), 'head': turn(x=-lean * .7)}
    for s, x in SIDES:
        pose[f'upperarm.{s}'] = turn(z=-x * 76)
        pose[f'forearm.{s}'] = turn(y=-x * 14)
        put_foot(pose, s, 0, 0)
    return pose


def put_foot(pose, s, forward, lift, pitch=0):
    down = pose['at hips'][1] - .04 - .08 - lift
    bend = acos(min(1, hypot(forward, down) / (2 * LIMB))) * 180 / pi
    aim = -atan2(forward, down) * 180 / pi
    pose.update({f'thigh.{s}': turn(x=aim - bend), f'shin.{s}': turn(x=2 * bend),
                 f'foot.{s}': turn(x=pitch - aim - bend)})


def gait(phase, stride, planted, lift, drop, lean, swing, elbow):
    """The left foot lands at phase 0, and stays put on the ground for `planted` of the cycle."""
    bob = cos(4 * pi * (phase - planted / 2)) * (.018 if planted < .5 else -.012)
    pose = stance(drop + bob, lean)
    pose['chest'] = turn(y=swing / 4 * cos(2 * pi * phase))
    pose['neck'] = turn(y=-swing / 4 * cos(2 * pi * phase))
    for (s, x), own in zip(SIDES, (phase % 1, (phase + .5) % 1)):
        reach = stride * planted / 2
        air = max(0, own - planted) / (1 - planted)
        forward = -reach * cos(pi * air) if air else reach - stride * own
        put_foot(pose, s, forward, lift * sin(pi * air), 250 * lift * sin(pi * air) * (1 - air))
        pose[f'upperarm.{s}'] = turn(x=swing * cos(2 * pi * own), z=-x * 76)
        pose[f'forearm.{s}'] = turn(y=-x * elbow)
    return pose


def idle(phase):
    breath = sin(2 * pi * phase)
    return {**stance(.015 + .005 * breath), 'chest': turn(x=2 * breath), 'head': turn(y=7 * breath),
            'face': (0, max(0, 1 - abs(phase - .7) * 20))}


def walk(phase):
    return gait(phase, .9, .6, .07, .06, 3, 24, 22)


def run(phase):
    return gait(phase, 1.5, .35, .2, .07, 13, 42, 85)


def wave(phase):
    flap = sin(4 * pi * phase)
    return {**stance(), 'upperarm.r': turn(z=-18), 'forearm.r': turn(z=-62 + 24 * flap),
            'hand.r': turn(z=12 * flap), 'head': turn(z=-6), 'face': (1, 0)}


CLIPS = [('Idle', 3, idle), ('Walk', 1, walk), ('Run', .6, run), ('Wave', 1.2, wave),
         ('WalkForward', 1, lambda phase: {**walk(phase), 'at root': (0, 0, .9 * phase)})]
MESHES = [make_body(), make_face()]


def write_glb(path):
    data, views, accessors = bytearray(), [], []

    def accessor(rows, kind, code='f', **extra):
        rows = [struct.unpack(f'<{len(row)}{code}', struct.pack(f'<{len(row)}{code}', *row))
                for row in rows]
        packed = b''.join(struct.pack(f'<{len(row)}{code}', *row) for row in rows)
        views.append({'buffer': 0, 'byteOffset': len(data), 'byteLength': len(packed)})
        data.extend(packed + bytes(-len(packed) % 4))
        if extra.pop('limits', False):
            extra.update(min=[min(c) for c in zip(*rows)], max=[max(c) for c in zip(*rows)])
        accessors.append({'bufferView': len(views) - 1, 'count': len(rows), 'type': kind,
                          'componentType': {'f': 5126, 'H': 5123, 'B': 5121}[code], **extra})
        return len(accessors) - 1

    def mesh(given):
        used = [list(dict.fromkeys(bones)) for bones in given.bones]
        primitive = {'material': 0, 'attributes': {
            'POSITION': accessor(given.points, 'VEC3', limits=True),
            'NORMAL': accessor(given.normals(), 'VEC3'),
            'COLOR_0': accessor([[round(255 * c) for c in (*color, 1)] for color in given.colors],
                                'VEC4', 'B', normalized=True),
            'JOINTS_0': accessor([([*map(NAMES.index, own)] + [0] * 3)[:4] for own in used],
                                 'VEC4', 'B'),
            'WEIGHTS_0': accessor([([bones.count(b) / len(bones) for b in own] + [0] * 3)[:4]
                                   for own, bones in zip(used, given.bones)], 'VEC4')},
            'indices': accessor([[i] for corners in given.triangles for i in corners], 'SCALAR', 'H')}
        if not given.morphs[0]:
            return {'primitives': [primitive]}
        primitive['targets'] = [{'POSITION': accessor(m, 'VEC3', limits=True)} for m in given.morphs]
        return {'primitives': [primitive], 'extras': {'targetNames': MORPHS}}

    def animation(name, length, pose_at):
        last = round(length * RATE)
        poses = [pose_at(i / last) for i in range(last + 1)]
        times = accessor([[i / RATE] for i in range(last + 1)], 'SCALAR', limits=True)
        samplers, channels = [], []
        for key in poses[0]:
            rows = [pose[key] for pose in poses]
            path, output = (
                ('weights', accessor([[w] for row in rows for w in row], 'SCALAR')) if key == 'face'
                else ('translation', accessor(rows, 'VEC3')) if key.startswith('at ')
                else ('rotation', accessor(rows, 'VEC4')))
            channels.append({'sampler': len(samplers),
                             'target': {'node': NODES.index(key.split()[-1]), 'path': path}})
            samplers.append({'input': times, 'output': output})
        return {'name': name, 'samplers': samplers, 'channels': channels}

    nodes = [{'name': name, 'translation': offset(name)} for name in NAMES]
    for index, (parent, _) in list(enumerate(BONES.values()))[1:]:
        nodes[NAMES.index(parent)].setdefault('children', []).append(index)
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in BONES.values()]
    text = json.dumps({
        'asset': {'version': '2.0', 'generator': 'make-pip.py'},
        'scene': 0, 'scenes': [{'nodes': [0, len(NAMES), len(NAMES) + 1]}],
        'nodes': nodes + [{'name': name, 'mesh': i, 'skin': 0} for i, name in enumerate(NODES[-2:])],
        'skins': [{'joints': list(range(len(NAMES))), 'inverseBindMatrices': accessor(binds, 'MAT4')}],
        'materials': [{'name': 'paint',
                       'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': .7}}],
        'meshes': [mesh(given) for given in MESHES],
        'animations': [animation(*clip) for clip in CLIPS],
        'accessors': accessors, 'bufferViews': views, 'buffers': [{'byteLength': len(data)}],
    }, separators=(',', ':')).encode()
    text += b' ' * (-len(text) % 4)
    path.write_bytes(struct.pack('<4s3I4s', b'glTF', 2, 28 + len(text) + len(data), len(text), b'JSON')
                     + text + struct.pack('<I4s', len(data), b'BIN') + data)


def measure(index, frame):
    """On a key, so that no interpolation is needed."""
    _, length, pose_at = CLIPS[index]
    pose, world = pose_at(frame / RATE / length), {None: ((0, 0, 0), turn())}
    for name, (parent, _) in BONES.items():
        place, rotation = world[parent]
        world[name] = (add(place, rotate(rotation, pose.get('at ' + name, offset(name)))),
                       product(rotation, pose.get(name, turn())))
    points = []
    for mesh in MESHES:
        for i, (point, bones) in enumerate(zip(mesh.points, mesh.bones)):
            for morph, weight in zip(mesh.morphs, pose.get('face', ())):
                point = add(point, morph[i], weight) if morph else point
            moved = [add(world[b][0], rotate(world[b][1], add(point, BONES[b][1], -1))) for b in bones]
            points.append([sum(c) / len(moved) for c in zip(*moved)])
    tidy = lambda numbers: [round(number, 6) for number in numbers]
    return {'animation': index, 'time': frame / RATE,
            'positions': [tidy(world[name][0]) for name in NAMES] + [[0, 0, 0]] * 2,
            'vertices': {key: tidy(map(how, zip(*points))) for key, how in (
                ('min', min), ('max', max), ('mean', lambda c: sum(c) / len(c)))}}


write_glb(HERE / 'pip.glb')
(HERE / 'pip.poses.json').write_text(json.dumps({
    'file': 'pip.glb', 'nodes': NODES,
    'poses': [measure(*at) for at in ((0, 63), (2, 4), (3, 5), (4, 22))]}) + '\n')
