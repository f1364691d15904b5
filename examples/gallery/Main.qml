pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import "components"

ApplicationWindow {
    id: window

    required property var cpuClock
    required property var pages
    required property int pageIndex

    width: 1380
    height: 820
    visible: true
    title: "ClipKit gallery"
    background: Rectangle { color: "#1b1e24" }
    palette {
        window: "#1b1e24"
        windowText: "#e4e7ec"
        base: "#14161b"
        text: "#e4e7ec"
        button: "#343a46"
        buttonText: "#e4e7ec"
        light: "#2a2f39"
        midlight: "#343a46"
        mid: "#4a5261"
        dark: "#5b9dff"
        highlight: "#5b9dff"
        highlightedText: "#ffffff"
    }

    Shortcut { sequence: "F12"; onActivated: inspect.toggle() }

    // It starts to record when it is first asked for, and goes on while it is hidden.
    footer: Loader {
        height: visible ? 400 : 0
        visible: inspect.checked
        onVisibleChanged: if (visible) source = "components/Inspector.qml"
    }

    RowLayout {
        anchors.fill: parent
        spacing: 0

        ListView {
            id: contents

            Layout.preferredWidth: 190
            Layout.fillHeight: true
            topMargin: 8
            clip: true
            model: window.pages
            currentIndex: window.pageIndex
            focus: true
            // Not sections: on Qt 6.10 the current item gets a heading of its own.
            delegate: Column {
                id: entry

                required property var modelData
                required property int index

                Label {
                    visible: entry.index === 0 || window.pages[entry.index - 1].group !== text
                    text: entry.modelData.group
                    color: palette.highlight
                    font.bold: true
                    padding: 12
                    bottomPadding: 2
                }
                ItemDelegate {
                    width: contents.width
                    height: 32
                    leftPadding: 18
                    text: entry.modelData.title
                    highlighted: entry.ListView.isCurrentItem
                    onClicked: contents.currentIndex = entry.index
                }
            }
        }

        Loader {
            id: stage

            Layout.fillWidth: true
            Layout.fillHeight: true
            source: window.pages[contents.currentIndex].url
        }

        SourceView {
            Layout.preferredWidth: window.width * 0.44
            Layout.fillHeight: true
            source: window.pages[contents.currentIndex].source
        }
    }

    Switch {
        id: inspect
        anchors { top: parent.top; right: parent.right; margins: 6 }
        text: "Inspector (F12)"
    }

    DropArea {
        anchors.fill: parent
        onDropped: drop => {
            const viewer = window.pages.findIndex(page => page.number === "89")
            if (viewer >= 0 && drop.hasUrls) {
                contents.currentIndex = viewer
                stage.item["model"] = drop.urls[0]
            }
        }
    }
}
