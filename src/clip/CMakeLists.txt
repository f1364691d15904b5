target_sources(ClipKitCore PRIVATE
    animationclip.cpp
    animationclip.h
    channel.cpp
    channel.h
    channelbuilder.h
    channelcomponent.cpp
    channelcomponent.h
    channeldata.h
    channelkey.h
    channelvalue.cpp
    channelvalue.h
    choices.cpp
    choices.h
    clipholder.h
    componentnames.cpp
    componentnames.h
    discretechannel.h
    extent.h
    faultlog.h
    fitting.cpp
    fitting.h
    keyalignment.cpp
    keyalignment.h
    nearestname.cpp
    nearestname.h
    plainkeys.cpp
    plainkeys.h
    precision.cpp
    precision.h
    replacing.h
    result.cpp
    result.h
    sharedkeytimes.cpp
    sharedwork.h
    tolerance.h
    tracks.cpp
    tracks.h
    typedkeys.cpp
    typedkeys.h
    unrolling.cpp
    unrolling.h
    validation.cpp
    validation.h
)

clipkit_public_header(animationclip.h AnimationClip)
clipkit_public_header(channel.h Channel)
clipkit_public_header(channelbuilder.h ChannelBuilder)
clipkit_public_header(channelcomponent.h ChannelComponent)
clipkit_public_header(channelkey.h ChannelKey)
clipkit_public_header(channelvalue.h ChannelValue)
clipkit_public_header(discretechannel.h DiscreteChannel)
clipkit_public_header(fitting.h Fitting)
clipkit_public_header(result.h Result)
clipkit_public_header(tolerance.h Tolerance)
clipkit_public_header(typedkeys.h TypedKeys)
