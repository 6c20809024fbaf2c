## The ray tracer's pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

ray-glass = glass
ray-mirror = mirror
ray-diffuse = diffuse
ray-build = put the surfaces in nested boxes
    .say = The scene’s {$surfaces ->
            [1] 1 surface goes
           *[other] {$surfaces} surfaces go
        } into nested boxes, so that a ray need test only a few.
ray-row = for each row y
    .say = Row {$y} is next.
    .live = y = {$y}
ray-eye = for each x: c ← trace(eye ray, 1, 1)
    .say = {$samples ->
        [1] Pixel ({$x}, {$y}): a ray leaves the eye through the pixel’s centre.
        *[other] Pixel ({$x}, {$y}): ray {$sample} of {$samples} leaves the eye.
        }
ray-write = FB[x, y] ← c
    .say = {$rays ->
        [1] Pixel ({$x}, {$y}) gets the colour {$color}, for one ray.
        *[other] Pixel ({$x}, {$y}) gets the colour {$color}, for {$rays} rays in all.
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
        [depth] Ray {$ray} would be on level {$level}, past the limit of {$most}. By this course's convention it returns {$color}.
        *[weight] Ray {$ray} has the weight {$weight}, below the limit of {$least}, so it adds nothing.
        }
    .live = {$color}
ray-hit = P ← nearest hit
    .say = {$side ->
        [inside] Ray {$ray} crosses the glass, and meets its surface from inside after {$distance}.
        *[outside] Ray {$ray} meets a {$finish} surface at a distance of {$distance}.
        }
    .live = {$finish}, t = {$distance}
ray-miss = if none: return the background
    .say = Ray {$ray} meets nothing, and returns the background, {$color}.
    .live = {$color}
ray-shadow = cast a shadow ray to each light
    .say = {$fate ->
        [clear] The shadow ray reaches light {$light}: the point is lit.
        [blocked] The shadow ray to light {$light} is blocked: the point is in shadow.
        *[dimmed] The shadow ray to light {$light} goes through glass, which lets {$passed} of the light by.
        }
    .live = × {$passed}
ray-local = local ← Phong at P
    .say = Where ray {$ray} lands, the lights alone give {$local}.
    .live = {$local}
ray-total = if no ray can leave: kt joins kr
    .say = Ray {$ray} arrives at {$incidence}°, past the critical angle of {$critical}°: nothing gets out, and kr is {$kr}.
    .live = {$incidence}° > {$critical}°
ray-reflect = if kr > 0: Ir ← trace(R, …)
    .say = kr is {$kr}, so the reflected ray {$reflected} sets off, at {$incidence}° to the normal.
    .live = kr = {$kr}
ray-transmit = if kt > 0: It ← trace(T, …)
    .say = kt is {$kt}, so the transmitted ray {$transmitted} sets off: in at {$incidence}°, on at {$refraction}°.
    .live = kt = {$kt}
ray-return = return local + kr·Ir + kt·It
    .say = {$children ->
        [0] The surface sends no ray on, so ray {$ray} returns its local term, {$color}.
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
    .symptom = Surfaces are speckled with dark dots, where rounding makes a ray meet the surface that it starts on.
    .cure = Ignore hits nearer than a small distance, in proportion to the scene’s size.
mistake-shadow-past-light = Shadow ray past the light
    .symptom = Things beyond the lamp cast shadows, and a closed room goes dark.
    .cure = End each shadow ray at its light.
mistake-lost-total-reflection = Total reflection lost
    .symptom = Glass has dark faces and bands where it should be a perfect mirror.
    .cure = Where no refracted ray exists, add kt to kr.
mistake-index-not-inverted = Index not inverted
    .symptom = Rays bend the wrong way on leaving glass, so a slab distorts and a ball no longer turns the view over.
    .cure = Use 1/n going in and n coming out; a ray that meets a surface’s back is coming out.

## The ray tree

panel-ray-tree = Ray tree
panel-ray-table = Ray list
panel-ray-stack = Call stack
panel-ray-count = Rays per pixel
panel-ray-boxes = Boxes visited
panel-ray-samples = Samples
control-tree-ray = Ray number
control-tree-shadows = Show shadow rays
control-tree-frame = Close in on
choice-eye-and-solids = Eye and solids
choice-solids = Solids
choice-whole-scene = Whole scene
tree-eye = eye ray
tree-reflected = R reflected
tree-transmitted = T transmitted
tree-shadow = shadow
tree-diffuse = diffuse
tree-miss = miss
tree-depth = too deep
tree-weight = too faint
tree-total = total reflection
tree-blocked = blocked
tree-clear = clear
tree-not-cast = none cast
column-local-part = local, from
column-shadow-ray = shadow ray
column-local-adds = adds
tree-pixel = pixel ({$x}, {$y})
tree-above = {$count ->
            [1] 1 level above
           *[other] {$count} levels above
        }
tree-folded = +{$count} more
tree-light = to light {$light}
tree-passed = passes {$passed}
tree-sample = Sample {$sample} of {$samples}; the pixel is the mean of all.
tree-heading = Ray {$ray}, level {$level}: {$outcome}
column-ray = ray
column-ray-weight = weight
column-ray-meets = finds
column-ray-local = local
column-ray-returns = returns I
column-ray-doing = now
column-ray-so-far = I so far
stack-awaits-reflected = awaits Ir
stack-awaits-transmitted = awaits It
stack-searches = searches
stack-lights = lights the hit
stack-sends = sends on
stack-so-far = {$sum} + …
stack-returns = returns
boxes-ray = ray {$ray}
boxes-inner = box of boxes
boxes-leaf = box of surfaces
boxes-with = with boxes
boxes-without = without
column-boxes-tested = boxes tested
column-surfaces-tested = surfaces tested
samples-caption = {$count ->
        [1] One ray a pixel
        *[other] {$count} rays a pixel, and their mean
        }

## Rays from the lamp

panel-lamp-paths = Rays from the lamp
panel-lamp-tally = What the eye gets
control-lamp-rays = Rays shot
control-lamp-pupil = Size of the eye
lamp-first = the first {$count} rays
lamp-escaped = leave the scene
lamp-absorbed = are absorbed
lamp-seen = reach the eye
column-lamp-fate = rays that
column-lamp-count = count
column-lamp-share = share

## Reflection and refraction

choice-prism = Prism
panel-slice = Side view
panel-snell = The laws
panel-snell-plot = Angle out against angle in
control-slice-hits = Surfaces followed
slice-drag = drag the eye
slice-no-glass = This ray meets no glass.
slice-incidence = θi, degrees
slice-refraction = θt, degrees
slice-entering = into glass
slice-leaving = out of glass
slice-this-ray = this ray
