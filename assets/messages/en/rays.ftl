## The ray tracer's pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

ray-glass = glass
ray-mirror = mirror
ray-diffuse = diffuse
ray-build = put the surfaces in nested boxes
    .say = The scene’s {$surfaces} surfaces go into nested boxes, so that a ray need test only a few.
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
