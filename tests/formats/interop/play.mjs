// Usage: node play.mjs AVATAR.vrm MOTION.vrma CHANNELS.json WORLD.json
// Plays the motion with three-vrm, and compares it with what "clipkit sample" printed: the file's
// channels, and the places of the avatar's nodes when ClipKit plays the source on it.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { AnimationMixer, LoopOnce, MathUtils, Quaternion, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { createVRMAnimationClip, VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy } from "@pixiv/three-vrm-animation";

const [avatarPath, motionPath, channelsPath, worldPath] = process.argv.slice(2);
const loader = new GLTFLoader()
    .register(() => ({ name: "no pictures", loadTexture: async () => new Texture() }))
    .register(parser => new VRMLoaderPlugin(parser))
    .register(parser => new VRMAnimationLoaderPlugin(parser));
const load = path => loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");

const avatar = await load(avatarPath);
const { vrm } = avatar.userData;
const [motion] = (await load(motionPath)).userData.vrmAnimations;
const gaze = vrm.lookAt && new VRMLookAtQuaternionProxy(vrm.lookAt);
if (gaze)
    vrm.scene.add(Object.assign(gaze, { name: "gaze" }));
const mixer = new AnimationMixer(vrm.scene);
const action = mixer.clipAction(createVRMAnimationClip(motion, vrm)).setLoop(LoopOnce);
action.clampWhenFinished = true;

const { channels } = JSON.parse(readFileSync(channelsPath));
const world = JSON.parse(readFileSync(worldPath));
const limbs = ["left", "right"].flatMap(side =>
    [["UpperArm", "LowerArm"], ["LowerArm", "Hand"], ["UpperLeg", "LowerLeg"], ["LowerLeg", "Foot"]]
        .map(ends => ends.map(bone => vrm.humanoid.getRawBoneNode(side + bone))));
// A file that was not fitted to this avatar turns its limbs from wherever its T-pose has them.
const offAxis = ([from, to]) => {
    const way = to.getWorldPosition(new Vector3()).sub(from.getWorldPosition(new Vector3())).normalize();
    return MathUtils.radToDeg(Math.acos(Math.min(1, Math.max(...way.toArray().map(Math.abs)))));
};
const allowed = 1 + (motionPath.includes(".fitted.") ? 0 : Math.max(...limbs.map(offAxis)));
const worst = { limbs: 0, expressions: 0, gaze: 0 };
const note = (what, error) => { worst[what] = Math.max(worst[what], error); };

world.times.forEach((time, frame) => {
    action.reset().play();
    mixer.setTime(time);
    vrm.humanoid.update();
    const ours = node => new Vector3(...world.nodes[avatar.parser.associations.get(node).nodes].positions[frame]);
    const theirs = node => node.getWorldPosition(new Vector3());
    for (const [from, to] of limbs)
        note("limbs", MathUtils.radToDeg(ours(to).sub(ours(from)).angleTo(theirs(to).sub(theirs(from)))));
    for (const { name, values } of channels.filter(channel => channel.node === null)) {
        const [w, x, y, z] = values[frame];
        if (name === "lookAt" && gaze)
            note("gaze", MathUtils.radToDeg(gaze.quaternion.angleTo(new Quaternion(x, y, z, w))));
        else if (vrm.expressionManager?.getExpression(name))
            note("expressions", Math.abs(vrm.expressionManager.getValue(name) - w));
    }
});
console.log(`${basename(motionPath)}: limbs within ${worst.limbs.toFixed(3)}° of ${allowed.toFixed(1)}° allowed, `
    + `expressions ${worst.expressions.toFixed(5)}, gaze ${worst.gaze.toFixed(3)}°`);
if (!(worst.limbs < allowed && worst.expressions < 1e-3 && worst.gaze < 0.1))
    process.exitCode = 1;
