import QtQuick
import QtQuick.Scene3D
import Qt3D.Core
import Qt3D.Render
import Qt3D.Extras
import ClipKit.Qt3D
import Rigs

// Plays a clip on a Skeleton through a SkeletonMapping, and fills the view with a fragment shader.
Scene3D {
    id: view

    required property url clipSource
    required property string animation
    required property string joints
    required property string judge
    property alias phase: animator.normalizedTime
    readonly property alias skeleton: bones

    width: 240
    height: 20
    aspects: ["animation"]

    Entity {
        components: RenderSettings {
            activeFrameGraph: ForwardRenderer { frustumCulling: false; camera: Camera {} }
        }

        Entity {
            components: [
                PlaneMesh { width: 2; height: 2 },
                Armature {
                    skeleton: Skeleton {
                        id: bones
                        rootJoint: Qt.createQmlObject("import Qt3D.Core\n" + view.joints, bones)
                    }
                },
                ClipAnimator {
                    id: animator
                    clip: AnimationClip { source: view.clipSource; animationName: view.animation }
                    channelMapper: ChannelMapper { mappings: SkeletonMapping { skeleton: bones } }
                },
                Material {
                    effect: Effect {
                        techniques: Technique {
                            graphicsApiFilter { api: GraphicsApiFilter.OpenGL; majorVersion: 2 }
                            filterKeys: FilterKey { name: "renderingStyle"; value: "forward" }
                            renderPasses: RenderPass {
                                shaderProgram: ShaderProgram {
                                    vertexShaderCode: `#version 150
                                        in vec3 vertexPosition;
                                        out float across;
                                        void main() {
                                            across = (vertexPosition.x + 1.0) / 2.0;
                                            gl_Position = vec4(vertexPosition.x, -vertexPosition.z, 0, 1);
                                        }`
                                    fragmentShaderCode: view.judge
                                }
                            }
                        }
                    }
                }
            ]
        }
    }
}
