## What each line means in the working of the exercises on today's renderers. See working-raster.ftl for the style.

## A shadow map’s lookup

working-shadow =
    .depth = depth of the point from the light source
    .bias-name = bias
    .bias = allowance against self-shadowing
    .biased = Subtract the bias, which moves the point a little toward the light source.
    .stored = depth stored in a texel
    .outcome = Test the texels in turn. Count 1 if d′ is less than or equal to the stored depth D, and 0 otherwise.
    .total = number of texels tested
    .passing = Add up the results to count the texels that pass.
    .fraction = The fraction of the texels that pass is the fraction of the light that reaches the point.

## A normal map

working-tilt =
    .texel = colour in the normal map
    .tangent = tangent
    .bitangent = bitangent
    .normal = original normal
    .light = unit vector toward the light source
    .decoded = Map each channel of the colour from [0, 1] to [−1, 1] to get the normal n in tangent space.
    .world = Transform n to world space. Its three components lie along T, B and N respectively.
    .length = Find the length of this vector, which is close to 1.
    .unit = Divide by the length to get the new unit normal.
    .cosine = The dot product is the cosine of the angle between the new normal and L.

## The slab test

working-slabs =
    .aim = component of the vector along the ray
    .length = length of the vector along the ray
    .origin = coordinate of the ray’s origin
    .face = coordinate of a face of the box
    .direction = Divide v by its length to get the unit direction D, so that t measures distance.
    .enters = The ray enters the {$axis} slab through the face with the smaller {$axis} if {$axis} increases along it, and otherwise through the face with the greater {$axis}.
    .leaves = The ray leaves the {$axis} slab through the opposite face.
    .last-entry = The ray is inside the box only when it has entered every slab.
    .first-exit = The ray leaves the box as soon as it leaves any slab. If that happens before the last entry, the ray misses the box.

working-path =
    .first = throughput on leaving the eye
    .reflectance = reflectance at the hit with this number
    .emission = radiance that the surface emits
    .direct = direct light at the hit
    .other = radiance of another path
    .count = number of paths
    .throughput = A bounce multiplies the throughput by the reflectance of the surface that the path leaves.
    .probability = The probability of survival is the throughput after the bounce.
    .survivor = A survivor's throughput is divided by p, to make up for the paths that end.
    .emitted = The fraction β of the emitted light reaches the eye.
    .reflected = The surface reflects the fraction ρ of the direct light, and the fraction β of that reaches the eye.
    .radiance = The radiance of a path is the sum of what its hits add.
    .mean = The pixel is the mean of its paths.
