// Usage: node avatar.mjs AVATAR.vrm FRAMES.json
// Gives three-vrm the bones, expressions and gaze of each frame that clipkit-avatar-frames printed, at 60 Hz,
// and compares its springs and its face with ClipKit's.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { MathUtils, Quaternion, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";

const [avatarPath, framesPath] = process.argv.slice(2);
const avatar = await new GLTFLoader()
    .register(() => ({ name: "no pictures", loadTexture: async () => new Texture() }))
    .register(parser => new VRMLoaderPlugin(parser))
    .parseAsync(new Uint8Array(readFileSync(avatarPath)).buffer, "");
const { vrm } = avatar.userData;
const nodes = await avatar.parser.getDependencies("node");
const materials = [];
vrm.scene.traverse(({ material }) => {
    for (const own of [material ?? []].flat().filter(one => !one.isOutline))
        materials[avatar.parser.associations.get(own).materials] = own;
});
const springs = new Set([...vrm.springBoneManager?.joints ?? []].map(joint => joint.bone));
// three-vrm measures a bone to where its child was a frame ago, unless the matrices are kept fresh.
for (const joint of vrm.springBoneManager?.joints ?? []) {
    const update = joint.update.bind(joint);
    joint.update = seconds => { joint.bone.updateWorldMatrix(false, true); update(seconds); };
}
const rests = nodes.map(node => node.quaternion.clone());
const turnOf = ([w, x, y, z]) => new Quaternion(x, y, z, w).normalize();

const worst = { springs: 0, swing: 0, expressions: 0, change: 0 };
const note = (what, amount) => { worst[what] = Math.max(worst[what], amount); };
const frames = JSON.parse(readFileSync(framesPath));
frames.forEach((frame, number) => {
    nodes.forEach((node, index) => {
        if (springs.has(node))
            return;
        node.position.fromArray(frame.nodes[index].translation);
        node.quaternion.copy(turnOf(frame.nodes[index].rotation));
    });
    vrm.scene.updateMatrixWorld(true);
    for (const [name, weight] of Object.entries(frame.expressions))
        vrm.expressionManager.setValue(name, weight);
    vrm.lookAt?.lookAt(new Vector3(...frame.gaze));
    vrm.lookAt?.update(1 / 60);
    vrm.expressionManager?.update();
    if (number === 0)
        vrm.springBoneManager?.reset();
    else
        vrm.springBoneManager?.update(1 / 60);

    const compare = (theirs, ours, first) => theirs.forEach((value, i) => {
        note("expressions", Math.abs(value - ours[i]));
        note("change", Math.abs(value - first[i]));
    });
    nodes.forEach((node, index) => {
        const ours = frame.nodes[index];
        if (springs.has(node)) {
            note("springs", MathUtils.radToDeg(node.quaternion.angleTo(turnOf(ours.rotation))));
            note("swing", MathUtils.radToDeg(node.quaternion.angleTo(rests[index])));
        }
        const mesh = [node, ...node.children].find(part => part.morphTargetInfluences);
        if (ours.weights.length > 0)
            compare(mesh.morphTargetInfluences, ours.weights, frames[0].nodes[index].weights);
    });
    materials.forEach(({ color, map }, index) => {
        const theirs = [...color.toArray(), ...map ? [...map.offset.toArray(), ...map.repeat.toArray()] : []];
        compare(theirs, frame.materials[index], frames[0].materials[index]);
    });
});
console.log(`${basename(avatarPath)}: ${springs.size} springs within ${worst.springs.toFixed(3)}° as they swing by `
    + `${worst.swing.toFixed(0)}°, expressions within ${worst.expressions.toExponential(1)} as they change by ${worst.change.toFixed(2)}`);
if (!(worst.springs < 2 && worst.expressions < 1e-3))
    process.exitCode = 1;
