target_sources(ClipKitCore PRIVATE
    clipplayer.cpp
    clipplayer.h
    clock.cpp
    clock.h
    livefeed.cpp
    moment.h
    playback.cpp
    playback.h
    springfollow.cpp
    springfollow.h
    watching.cpp
)


clipkit_public_header(clipplayer.h ClipPlayer)
clipkit_public_header(springfollow.h SpringFollow)

# QML's tools learn the player's properties from this. It must be called where the target was made.
cmake_language(DEFER DIRECTORY "${PROJECT_SOURCE_DIR}/src" CALL qt_extract_metatypes ClipKitCore)
