import QtQuick
import QtQuick.Controls.Basic

// A page's content, under a line that says what to look at.
Page {
    id: page

    property string summary

    header: Label {
        text: page.summary
        padding: 14
        wrapMode: Text.WordWrap
    }
}
