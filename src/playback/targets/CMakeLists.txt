target_sources(ClipKitCore PRIVATE
    channelbinding.cpp
    channelbinding.h
    channeltarget.h
    loaders.cpp
    loaders.h
    poseslot.cpp
    poseslot.h
    propertylookup.cpp
    propertylookup.h
    propertyslot.cpp
    propertyslot.h
    scenelookup.cpp
    scenelookup.h
    targetproperty.cpp
    targetproperty.h
)

# QQmlListProperty is all in its header, so Core reads QML's lists without linking QML.
target_include_directories(ClipKitCore SYSTEM PRIVATE
    "$<TARGET_PROPERTY:Qt6::Qml,INTERFACE_INCLUDE_DIRECTORIES>")

clipkit_public_header(channeltarget.h ChannelTarget)
