## The ray tracer's pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

ray-glass = glass
ray-mirror = mirror
ray-diffuse = diffuse
ray-build = build a hierarchy of bounding boxes
    .say = The scene’s {$surfaces ->
            [1] 1 surface is
           *[other] {$surfaces} surfaces are
        } put in nested bounding boxes, so that a ray is tested against only a few.
ray-row = for each row y
    .say = Row {$y} is next.
    .live = y = {$y}
ray-eye = for each x: I ← trace(eye ray, 1, 1)
    .say = {$samples ->
        [1] The eye ray E is cast through the centre of pixel ({$x}, {$y}).
        *[other] Eye ray {$sample} of {$samples} is cast through pixel ({$x}, {$y}).
        }
ray-write = FB[x, y] ← I
    .say = {$rays ->
        [1] Pixel ({$x}, {$y}) gets the colour {$color}. It needed one ray.
        *[other] Pixel ({$x}, {$y}) gets the colour {$color}. It needed {$rays} rays, counting any shadow rays.
        }
    .live = {$color}
ray-done = done
    .say = The picture is finished.
ray-trace = trace(ray, level, weight):
    .say = Ray {$ray} is traced on level {$level}, with the weight {$weight}.
    .live = {$ray}, {$level}, {$weight}
ray-limit = if too deep or too faint: return 0
    .say = {$ending ->
        [depth] Ray {$ray} would be on level {$level}, past the limit of {$most}, so it adds nothing.
        *[weight] Ray {$ray} has the weight {$weight}, below the limit of {$least}, so it adds nothing.
        }
    .live = {$ending ->
        [depth] {$level} > {$most}
        *[weight] {$weight} < {$least}
        }
ray-limit-color = if too deep or too faint: stop here
    .say = {$ending ->
        [depth] Ray {$ray} would be on level {$level}, past the limit of {$most}. By this course’s convention it returns {$color}.
        *[weight] Ray {$ray} has the weight {$weight}, below the limit of {$least}, so it adds nothing.
        }
    .live = {$color}
ray-hit = P ← the nearest intersection
    .say = {$side ->
        [inside] Ray {$ray} crosses the glass, and hits its surface from inside at t = {$distance}.
        *[outside] The nearest intersection of ray {$ray} is with a {$finish} surface, at t = {$distance}.
        }
    .live = {$finish}, t = {$distance}
ray-miss = if none: return the background
    .say = Ray {$ray} hits nothing, and returns the background colour, {$color}.
    .live = {$color}
ray-shadow = cast a shadow ray to each light
    .say = {$fate ->
        [clear] The shadow ray reaches light {$light}, so the point is lit.
        [blocked] The shadow ray to light {$light} is blocked, so the point is in shadow.
        *[dimmed] The shadow ray to light {$light} passes through glass, which transmits {$passed} of the light.
        }
    .live = × {$passed}
ray-local = Ilocal ← the Phong model at P
    .say = At the intersection of ray {$ray}, the Phong model gives the local term {$local}.
    .live = {$local}
ray-total = if total reflection: add kt to kr
    .say = Ray {$ray} arrives at {$incidence}°, beyond the critical angle of {$critical}°. It is totally reflected, with kr = {$kr}.
    .live = {$incidence}° > {$critical}°
ray-reflect = if kr > 0: Ir ← trace(R, …)
    .say = kr is {$kr}, so the reflected ray {$reflected} is traced, at {$incidence}° to the normal.
    .live = kr = {$kr}
ray-transmit = if kt > 0: It ← trace(T, …)
    .say = kt is {$kt}, so the transmitted ray {$transmitted} is traced. It is refracted from {$incidence}° to {$refraction}°.
    .live = kt = {$kt}
ray-return = return Ilocal + kr·Ir + kt·It
    .say = {$children ->
        [0] This surface spawns no ray, so ray {$ray} returns only its local term, {$color}.
        *[other] Ray {$ray} returns {$terms} = {$color}.
        }
    .live = {$color}

counter-eye-rays = Eye rays
counter-reflected-rays = Reflected rays
counter-transmitted-rays = Transmitted rays
counter-shadow-rays = Shadow rays
counter-box-tests = Box tests
counter-surface-tests = Surface tests

## Mistakes in ray tracing

mistake-no-ray-offset = No ray offset
    .symptom = Surfaces are speckled with dark dots, where rounding makes a ray hit the surface that it starts on.
    .cure = Ignore hits nearer than a small distance, in proportion to the scene’s size.
mistake-shadow-past-light = Shadow ray past the light
    .symptom = Objects beyond the light source cast shadows, and a closed room goes dark.
    .cure = End each shadow ray at its light.
mistake-lost-total-reflection = Total reflection lost
    .symptom = Glass has dark faces and bands where it should be a perfect mirror.
    .cure = Where no refracted ray exists, add kt to kr.
mistake-index-not-inverted = Index not inverted
    .symptom = Rays bend the wrong way on leaving glass, so a slab distorts and a sphere no longer inverts the view.
    .cure = Use 1/n going in and n coming out; a ray that hits the back of a surface is coming out.

## The ray tree

panel-ray-tree = Ray tree
panel-ray-table = Ray list
panel-ray-stack = Call stack
panel-ray-count = Rays per pixel
panel-ray-boxes = Boxes visited
panel-ray-samples = Samples
panel-ray-sphere = Ray and sphere
control-tree-ray = Ray number
control-tree-shadows = Show shadow rays
control-tree-frame = Frame the view on
choice-eye-and-solids = Eye and solids
choice-solids = Solids
choice-whole-scene = Whole scene
tree-eye = E: eye ray
tree-reflected = R: reflected
tree-transmitted = T: transmitted
tree-example = TR: T, then R
tree-names = E is the eye ray. Other names list a ray’s path: TR was transmitted, then reflected.
tree-key = TR means T, then R. Numbers are weights.
tree-count = {$stopped ->
        [0] Rays traced: {$traced}
       *[other] Rays traced: {$traced} (dashed: not traced)
    }
tree-shadow = shadow ray
tree-diffuse = diffuse
tree-miss = miss
tree-depth = too deep
tree-weight = too faint
tree-total = total reflection
tree-blocked = blocked
tree-clear = clear
tree-not-cast = none cast
column-local-part = local term
column-shadow-ray = shadow ray
column-local-adds = adds
tree-pixel = pixel ({$x}, {$y})
tree-above = {$count ->
            [1] 1 level above
           *[other] {$count} levels above
        }
tree-folded = +{$count} more
tree-light = to light {$light}
tree-passed = transmits {$passed}
tree-sample = Sample {$sample} of {$samples}; the pixel is the mean of all.
tree-heading = Ray {$ray}, level {$level}: {$outcome}
column-ray = ray
column-ray-weight = weight
column-ray-meets = hits
column-ray-local = local term
column-ray-returns = returns I
column-ray-doing = now
column-ray-so-far = I so far
stack-awaits-reflected = awaits R
stack-awaits-transmitted = awaits T
stack-searches = intersects
stack-lights = shades the hit
stack-sends = spawns rays
stack-so-far = {$sum} + …
stack-returns = returns
boxes-ray = ray {$ray}
boxes-inner = inner box
boxes-leaf = leaf box, with surfaces
boxes-with = with boxes
boxes-without = without
column-boxes-tested = boxes tested
column-surfaces-tested = surfaces tested
samples-caption = {$count ->
        [1] One ray per pixel
        *[other] {$count} rays per pixel (dots), and their mean
        }
ray-sphere-none = This scene has no sphere.
ray-sphere-roots = Two real roots: the line passes through the sphere
ray-sphere-miss = No real root: the ray misses the sphere

## Rays from the light source

panel-lamp-paths = Rays from the light source
panel-lamp-tally = What the eye receives
control-lamp-rays = Rays emitted
control-lamp-pupil = Size of the eye
lamp-first = the first {$count} rays
lamp-escaped = leave the scene
lamp-absorbed = are absorbed
lamp-seen = reach the eye
column-lamp-fate = rays that
column-lamp-count = count
column-lamp-share = fraction

## Reflection and refraction

choice-prism = Prism
panel-slice = Side view
panel-snell = Angles at each surface
panel-snell-plot = Refraction against incidence
panel-fresnel-plot = Fresnel reflectance
control-slice-hits = Surfaces followed
slice-drag = drag the eye
slice-normal = N: normal (dashed)
slice-no-glass = This ray hits no glass.
slice-incidence = θi, angle of incidence (°)
slice-refraction = θt (°)
slice-reflectance = F
slice-entering = into glass
slice-leaving = out of glass
slice-this-ray = this ray
