clipkit_add_tests(docs
    SOURCES buildsnippets_test.cpp markdown.cpp markdown.h pages_test.cpp samplefiles.cpp samplefiles.h
    DISPLAY_SOURCES qmlsnippets_test.cpp shellsnippets_test.cpp
    LIBRARIES ClipKitTestUser ClipKit::Formats)
clipkit_use_prefix(docs/buildsnippets docs/shellsnippets)
