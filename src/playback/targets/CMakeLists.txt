target_sources(ClipKitCore PRIVATE
    channelbinding.cpp
    channelbinding.h
    channeltarget.h
    loaders.cpp
    loaders.h
    propertyslot.cpp
    propertyslot.h
    scenelookup.cpp
    scenelookup.h
    targetproperty.cpp
    targetproperty.h
)

clipkit_public_header(channeltarget.h ChannelTarget)
