#include "cast.h"

#include <ClipKit/ClipFile>

#include <QtCore/QFileInfo>

const Cast &Cast::get()
{
    static const Cast cast = [] {
        const QString mannequin = CLIPKIT_SOURCE_DIR "/../shared/data/characters/Mannequin.glb";
        const bool hasMannequin = QFileInfo::exists(mannequin);
        const QString path =
            hasMannequin ? mannequin : CLIPKIT_SOURCE_DIR "/examples/models/pip.glb";
        const QStringList names = hasMannequin
            ? QStringList{"Walk_Loop", "Jog_Fwd_Loop", "Pistol_Idle_Loop", "DEF-spine.002"}
            : QStringList{"Walk", "Run", "Wave", "chest"};
        const ClipKit::ClipFile file = *ClipKit::readClipFile(path);
        return Cast{path,
                    file.clips,
                    *file.clipNamed(names[0]),
                    *file.clipNamed(names[1]),
                    *file.clipNamed(names[2]),
                    names[3]};
    }();
    return cast;
}
