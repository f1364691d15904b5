IN(0) vec3 fromEye;
#ifdef NORMALS
IN(1) vec3 normal;
#endif
#ifdef TANGENTS
IN(2) vec4 tangent;
#endif
#ifdef MAPS
IN(3) vec4 coordinates;
#endif
IN(4) vec4 color;
FLAT_IN(5) float handedness;
OUT(0) vec4 fragColor;

const int PointLight = 0;
const int DirectionalLight = 1;
const int SpotLight = 2;

// In the order of Model::Map.
#ifdef MAP0
SAMPLER(7) map0;
#endif
#ifdef MAP1
SAMPLER(8) map1;
#endif
#ifdef MAP2
SAMPLER(9) map2;
#endif
#ifdef MAP3
SAMPLER(10) map3;
#endif
#ifdef MAP4
SAMPLER(11) map4;
#endif
CUBE_SAMPLER(12) environment;

#ifdef MAPS
vec2 mapped(mat4 transform)
{
    return (transform * coordinates).xy + transform[3].zw;
}
#endif

// Exactly sRGB at Qt 3D's default gamma.
vec3 toScreen(vec3 light)
{
    vec3 value = clamp(light, 1e-9, 1.0);
    value = mix(1.055 * pow(value, vec3(1.0 / 2.4)) - 0.055, 12.92 * value,
                step(value, vec3(0.0031308)));
    return pow(value, vec3(2.2 / gamma));
}

vec3 unit(vec3 vector)
{
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

struct Surface {
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 specular;
    float alpha;
    float openness;
    float metalness;
};

vec3 mirrored(Surface surface)
{
    return reflect(-surface.toEye, surface.normal);
}

// What metals see where the scene has no EnvironmentLight: a sky that is brightest at the horizon,
// over a dark floor.
float studio(Surface surface)
{
    float height = mirrored(surface).y;
    float blur = 0.03 + 1.5 * surface.alpha;
    return mix(0.06, 0.75 - 0.35 * abs(height), smoothstep(-blur, blur, height));
}

// glTF's reflection model, scaled so that white facing a light of intensity 1 is white. Qt 3D has
// no ambient light, so a share of each light comes from all round.
vec3 reflected(Surface surface, vec3 toLight)
{
    vec3 between = unit(toLight + surface.toEye);
    float lit = max(dot(surface.normal, toLight), 0.0);
    float seen = clamp(dot(surface.normal, surface.toEye), 1e-3, 1.0);
    float aligned = clamp(dot(surface.normal, between), 0.0, 1.0);
    float a2 = surface.alpha * surface.alpha;
    float spread = (1.0 - aligned * aligned) + aligned * aligned * a2;
    float visibility = 1.0 / ((lit + sqrt(a2 + (1.0 - a2) * lit * lit))
                              * (seen + sqrt(a2 + (1.0 - a2) * seen * seen)));
    float grazing = pow(clamp(1.0 - dot(between, surface.toEye), 1e-6, 1.0), 5.0);
    vec3 fresnel = mix(surface.specular, vec3(1.0), grazing);
    vec3 direct = (1.0 - fresnel) * surface.diffuse + fresnel * visibility * a2 / (spread * spread);
    vec3 scattered = (surface.diffuse + surface.specular) * surface.openness
        * (0.14 + 0.05 * dot(surface.normal, toLight));
    scattered += (1.0 - hasEnvironment) * surface.metalness * surface.openness * surface.specular
        * studio(surface);
    return 0.85 * lit * direct + scattered;
}

vec3 shade(Surface surface)
{
    // A scene without lights is given this one by Qt 3D, where it may well be inside the model.
    if (lightCount == 0 || (lightCount == 1 && lights[0].type == PointLight
                            && lights[0].position == vec3(10.0, 10.0, 0.0)
                            && lights[0].intensity == 0.5 && lights[0].color == vec3(1.0))) {
        return 0.85 * reflected(surface, unit(vec3(-0.45, 0.7, 0.55) * mat3(viewMatrix)))
            + 0.25 * reflected(surface, unit(vec3(0.7, -0.15, 0.7) * mat3(viewMatrix)));
    }
    vec3 sum = vec3(0.0);
    for (int i = 0; i < lightCount; ++i) {
        vec3 toLight = -lights[i].direction;
        float strength = lights[i].intensity;
        if (lights[i].type != DirectionalLight) {
            toLight = lights[i].position - eyePosition - fromEye;
            float away = length(toLight);
            float weakening = lights[i].constantAttenuation
                + away * (lights[i].linearAttenuation + away * lights[i].quadraticAttenuation);
            strength /= weakening > 0.0 ? weakening : 1.0;
        }
        toLight = unit(toLight);
        if (lights[i].type == SpotLight
            && dot(-toLight, unit(lights[i].direction)) < cos(radians(lights[i].cutOffAngle)))
            strength = 0.0;
        sum += strength * lights[i].color * reflected(surface, toLight);
    }
    return sum;
}

vec3 normalOf(vec3 toEye, float side)
{
    vec3 alongX = dFdx(fromEye);
    vec3 alongY = dFdy(fromEye);
#ifdef NORMALS
    vec3 n = side * unit(normal);
#else
    vec3 n = unit(cross(unit(alongX), unit(alongY)));
    n = dot(n, toEye) < 0.0 ? -n : n;
#endif
#ifdef MAP2
    vec2 point = mapped(map2Transform);
#ifdef TANGENTS
    vec3 right = side * tangent.xyz;
    vec3 up = side * tangent.w * cross(n, right);
#else
    vec2 x = dFdx(point);
    vec2 y = dFdy(point);
    float way = side * sign(x.s * y.t - y.s * x.t);
    vec3 right = way * unit(y.t * alongX - x.t * alongY);
    vec3 up = way * unit(y.s * alongX - x.s * alongY);
#endif
    vec3 bump = (2.0 * texture(map2, point).xyz - 1.0) * vec3(factors.zz, 1.0);
    n = unit(bump.x * unit(right - dot(right, n) * n) + bump.y * unit(up - dot(up, n) * n)
             + bump.z * n);
#endif
    return n;
}

void main()
{
    // A mirrored joint, instance or entity turns its triangles over, which no render state knows.
    float side = gl_FrontFacing ? handedness : -handedness;
    vec4 base = baseColor * color;
#ifdef MAP0
    base *= texture(map0, mapped(map0Transform));
#endif
    vec3 light = emissiveAndCutoff.rgb;
#ifdef MAP4
    light *= texture(map4, mapped(map4Transform)).rgb;
#endif

#ifdef UNLIT
    light += base.rgb;
#else
    vec2 metalRough = factors.xy;
#ifdef MAP1
    metalRough *= texture(map1, mapped(map1Transform)).bg;
#endif
    metalRough = clamp(metalRough, vec2(0.0, 0.06), vec2(1.0));
    float openness = 1.0;
#ifdef MAP3
    openness = mix(1.0, texture(map3, mapped(map3Transform)).r, factors.w);
#endif
    bool isParallel = projectionMatrix[2][3] == 0.0;
    vec3 toEye = unit(isParallel ? vec3(0.0, 0.0, 1.0) * mat3(viewMatrix) : -fromEye);
    Surface surface = Surface(normalOf(toEye, side), toEye, base.rgb * (1.0 - metalRough.x),
                              mix(vec3(0.04), base.rgb, metalRough.x), metalRough.y * metalRough.y,
                              openness, metalRough.x);
    light += shade(surface);
    if (hasEnvironment > 0.0) {
        float level = metalRough.y * log2(float(textureSize(environment, 0).x));
        light += openness * surface.specular * textureLod(environment, mirrored(surface), level).rgb;
    }
    light *= exp2(exposure);
#endif

#ifdef ONE_SIDED
    if (side < 0.0)
        discard;
#endif
#ifdef MASK
    if (base.a < emissiveAndCutoff.a)
        discard;
#endif
#ifdef BLEND
    fragColor = vec4(toScreen(light), clamp(base.a, 0.0, 1.0));
#else
    fragColor = vec4(toScreen(light), 1.0);
#endif
}
