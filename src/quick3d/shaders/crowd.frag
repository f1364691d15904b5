VARYING vec4 tint;
VARYING float handedness;

// The same curve as Qt's own materials use.
vec4 decoded(vec4 texel)
{
    vec3 color = texel.rgb;
    return vec4(color * (color * (color * 0.305306 + 0.682171) + 0.012523), texel.a);
}

vec2 mapped(mat4 transform, vec4 coordinates)
{
    return (transform * coordinates).xy + transform[3].zw;
}

void MAIN()
{
    vec4 at = vec4(UV0.x, 1.0 - UV0.y, UV1.x, 1.0 - UV1.y);
    vec4 base = baseColor * tint;
    vec2 metalRough = factors.xy;
    vec3 glow = emissiveAndCutoff.rgb;
    if (isFaceted) {
        NORMAL = normalize(cross(dFdx(VAR_WORLD_POSITION), dFdy(VAR_WORLD_POSITION)));
        NORMAL *= sign(dot(NORMAL, VIEW_VECTOR));
    }
    if ((maps & 1) != 0)
        base *= decoded(texture(map0, mapped(map0Transform, at)));
    if ((maps & 2) != 0)
        metalRough *= texture(map1, mapped(map1Transform, at)).bg;
    if ((maps & 4) != 0 && dot(TANGENT, TANGENT) > 0.5) {
        vec3 bump = 2.0 * texture(map2, mapped(map2Transform, at)).xyz - 1.0;
        NORMAL = normalize(factors.z * (bump.x * TANGENT + bump.y * BINORMAL) + bump.z * NORMAL);
    }
    if ((maps & 16) != 0)
        glow *= decoded(texture(map4, mapped(map4Transform, at))).rgb;
    if ((isOneSided && gl_FrontFacing != (handedness > 0.0))
        || (alphaMode == 1 && base.a < emissiveAndCutoff.a))
        discard;

    // Black metal reflects nothing.
    BASE_COLOR = vec4(isUnlit ? vec3(0.0) : base.rgb, alphaMode == 2 ? base.a : 1.0);
    EMISSIVE_COLOR = isUnlit ? base.rgb : glow;
    METALNESS = isUnlit ? 1.0 : metalRough.x;
    ROUGHNESS = isUnlit ? 1.0 : metalRough.y;
    SPECULAR_AMOUNT = isUnlit ? 0.0 : 0.5;
}
