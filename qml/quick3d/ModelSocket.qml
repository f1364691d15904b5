import QtQuick3D
import ClipKit.Quick3D

// A Node inside an AnimatedModel that moves as a child of one of its nodes would.
Node {
    property alias node: impl.node

    onParentChanged: impl.attach()

    ModelSocketImpl { id: impl }
}
