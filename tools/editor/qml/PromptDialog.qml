pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import ClipKit.Editor.Impl
import ClipKit.Editor.App

AppDialog {
    id: dialog

    required property Prompt prompt
    readonly property string question: prompt.title + prompt.text

    visible: prompt.open
    // A button that had the focus has gone with its question.
    onQuestionChanged: contentItem.focus = true

    contentItem: ColumnLayout {
        focus: true
        spacing: 14
        Keys.onReturnPressed: dialog.prompt.answer(dialog.prompt.usualChoice)
        Keys.onEnterPressed: dialog.prompt.answer(dialog.prompt.usualChoice)
        Keys.onEscapePressed: dialog.prompt.answer(dialog.prompt.choices.length - 1)

        EditorLabel { text: dialog.prompt.title; font.bold: true }
        EditorLabel {
            Layout.fillWidth: true
            text: dialog.prompt.text
            wrapMode: Text.Wrap
            maximumLineCount: 16
            elide: Text.ElideRight
        }
        Row {
            Layout.alignment: Qt.AlignRight
            spacing: 8

            Repeater {
                model: dialog.prompt.choices.length

                EditorButton {
                    required property int index

                    width: Math.max(implicitWidth + 12, 80)
                    text: dialog.prompt.choices[index] ?? ""
                    active: index === dialog.prompt.usualChoice
                    onClicked: dialog.prompt.answer(index)
                    Keys.onReturnPressed: dialog.prompt.answer(index)
                }
            }
        }
    }
}
