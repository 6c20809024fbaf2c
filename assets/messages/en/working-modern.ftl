## A shadow map’s look-up

working-shadow =
    .depth = The point’s depth from the light.
    .bias-name = bias
    .bias = The allowance that keeps a surface from shadowing itself.
    .biased = The depth that is compared with the shadow map.
    .stored = The depth that texel {$texel} stores.
    .outcome = Take the table’s texels in turn. One passes, and counts 1, if d′ = d − bias is no more than the depth z that it stores.
    .total = The number of texels that are compared.
    .passing = The number of texels that let the light through.
    .fraction = The fraction of the light that reaches the point.

## A normal map

working-tilt =
    .texel = The colour that the normal map holds at the point.
    .tangent = The tangent.
    .bitangent = The bitangent.
    .normal = The normal of the flat surface.
    .light = The unit vector toward the light.
    .decoded = Mapping each channel of the texel c from [0, 1] to [−1, 1] gives (x, y, z), the normal in tangent space.
    .world = The same vector in world space: x along T, y along B and z along N.
    .length = Its length, which is close to 1.
    .unit = The new normal, scaled to unit length.
    .cosine = The cosine of the angle between the new normal and the light.

## The slab test

working-slabs =
    .aim = The {$axis} component of the vector along the ray.
    .length = The length of the vector along the ray.
    .origin = The {$axis} of the ray’s origin.
    .face = The {$axis} of one face of the box.
    .direction = The ray’s unit direction D is the given vector v divided by its length.
    .enters = From its origin O, the ray enters the {$axis} slab at the smaller {$axis} if {$axis} is increasing, and otherwise at the greater.
    .leaves = The ray leaves the {$axis} slab through its other face.
    .last-entry = The ray is in the box only once it has entered every slab.
    .first-exit = The ray is out of the box as soon as it leaves any slab. If that is before the last entry, it misses.
