## Carrying texture coordinates along a span

carry-heading = Texture coordinates:
carry-ends = each span: s/w, t/w, 1/w at both ends
    .say = Row {$y}: (s, t) runs from {$left} at w = {$left_w} to {$right} at w = {$right_w}.
    .live = w = {$left_w} … {$right_w}
carry-sum = each pixel: increment s/w, t/w, 1/w
    .say = Pixel ({$x}, {$y}){$steps ->
        [0] {" "}is the first of its span. There s/w is {$s_w}, t/w is {$t_w} and 1/w is {$one_w}.
        [1] : adding the increments brings s/w to {$s_w}, t/w to {$t_w} and 1/w to {$one_w}.
        *[other] : adding the increments {$steps} times brings s/w to {$s_w}, t/w to {$t_w} and 1/w to {$one_w}.
        }
    .live = 1/w = {$one_w}
carry-divide = w ← 1/(1/w); s ← (s/w)·w, t ← (t/w)·w
    .say = Pixel ({$x}, {$y}): one division gives w = 1/{$one_w} = {$w}, so s = {$s_w} × {$w} = {$s} and t = {$t}.
    .live = w = {$w}
carry-sides = each span: interpolate s, t along the edges
    .say = Row {$y}: interpolating along the edges gives (s, t) = {$left} at the left end and {$right} at the right end.
carry-knot = every m pixels: divide; find Δs, Δt
    .say = A division at column {$column} gives the exact (s, t) = ({$s}, {$t}), which is one end of a chord.
    .live = x = {$column}
carry-along = each pixel: s += Δs, t += Δt
    .say = Pixel ({$x}, {$y}){$steps ->
        [0] {" "}starts at (s, t) = ({$s}, {$t}). Each pixel after it adds Δs = {$ds} and Δt = {$dt}.
        [1] : adding Δs = {$ds} and Δt = {$dt} brings (s, t) to ({$s}, {$t}).
        *[other] : adding Δs = {$ds} and Δt = {$dt} {$steps} times brings (s, t) to ({$s}, {$t}).
        }
    .live = Δs = {$ds}
carry-fetch = look up the texture at (s, t)
    .say = Pixel ({$x}, {$y}) looks up the texture at (s, t) = ({$s}, {$t}).
    .live = ({$s}, {$t})
walk-begin = first pixel: divide to find u and f
    .say = Pixel ({$x}, {$y}): one division gives {$axis} = {$texel}, with the remainder f = {$f}.
walk-across = next pixel: f += a − c·u
    .say = Pixel ({$x}, {$y}), {$axis} = {$texel}: the step in x adds {$added} to f, making {$f}, {$answer ->
        [yes] which is still between 0 and {$limit}
        *[no] which is no longer between 0 and {$limit}
        }.
    .live = f = {$f}
walk-up = while f ≥ c·x + d: u += 1, f −= c·x + d
    .say = Pixel ({$x}, {$y}), step {$steps}: f = {$before} has reached {$limit}, so {$axis} rises to {$texel} and f falls to {$f}.
    .live = {$axis} = {$texel}
walk-down = while f < 0: u −= 1, f += c·x + d
    .say = Pixel ({$x}, {$y}), step {$steps}: f = {$before} is negative, so {$axis} falls to {$texel} and f rises to {$f}.
    .live = {$axis} = {$texel}

## Constant z

constantz-slant = find the direction of P’s constant-z lines
    .say = {$answer ->
        [yes] The depth of {$polygon} is constant along lines at {$degrees}° to the rows.
        *[no] {$polygon} is parallel to the screen and has one depth all over, so it is drawn by rows.
        }
    .live = {$degrees}°
constantz-line = for each such line across P
    .say = The next line of polygon {$polygon} has z = {$z}, and its length in pixels is {$count}.
    .live = z = {$z}
constantz-divide = divide once for w; find s, t, Δs, Δt
    .say = One division gives w = {$w} for the whole line, so each pixel adds Δs = {$ds} and Δt = {$dt}.
    .live = w = {$w}
constantz-along = for each pixel: s += Δs, t += Δt
    .say = {carry-along.say}
    .live = ({$s}, {$t})
constantz-write = ZB ← z, FB ← shade(P, s, t)
    .say = {scan-write.say}
panel-depth-lines = Lines of constant depth
depth-lines-roll = roll

## Panels

panel-texture-space = Texture space (s, t)
panel-gloss-space = Gloss map
panel-texture-layers = Levels and slices
panel-surface-space = Surface (u, v)
panel-texel = Texels
panel-texel-close-up = Sample and weights
panel-uv = Texture coordinates
panel-span-plot = Along the span
panel-interpolants = Interpolated values
panel-texel-error = Error in texels
panel-texel-errors = Errors compared
panel-error-cost = Error against cost
panel-projector = Projector matrices
panel-slide = Slide
panel-cube = Unfolded cube
panel-cube-table = Choosing the face
panel-cube-direction = Direction vector
panel-normal-cube = Normalisation cube map
panel-normal-length = Length of the normal
panel-normal-chord = Interpolating two normals
panel-span-code = Interpolation, in pseudocode
panel-span-work = Cost so far
control-row-path = Trace the picked row
chord-unit = length 1
chord-left = left normal
chord-right = right normal
surface-caption = Each vertex stores its (s, t)
control-direction-s = s
control-direction-t = t
control-direction-p = p
control-face-coordinates = Show u and v on the face
hint-pick-surface = Click a surface in the picture.
sheet-no-map = No object in the scene has this kind of map.
sheet-slice = The slice at p = {$p}
sheet-level = Level {$level}: {$width}×{$height}
close-up-level = Level {$level}, weight {$weight}
close-up-slice = Slice {$slice}, weight {$weight}
texel-no-map = This surface has no texture, so C is the colour of its material, and G is 1.
texel-on-level = {$texel} of level {$level}
column-texel = texel
column-texel-value = linear value
column-texel-weight = weight
uv-caption = Red increases with s, and green with t
span-idle = Step into a span, or click a surface.
span-step-in = Step into a textured span to see its values.
span-true = true value
span-found = interpolated
panel-span-rays = The span from above
panel-span-linear = Which quantities are linear
control-similar-triangles = Show the similar triangles
span-rays-parallel = In a parallel projection the rays are parallel, so no correction is needed.
span-rays-depth = depth
span-rays-screen = screen
span-rays-surface = surface
span-undivided = not divided
span-divided = divided by w
span-knots = divisions
span-in-texels = {$name}, in texels
span-start = division
column-span-s = s
column-span-t = t
column-span-s-w = s/w
column-span-t-w = t/w
column-span-one-w = 1/w
column-span-error = error (texels)
column-span-step = step
column-span-added = Δf
column-span-f = f
column-span-limit = cx + d
error-texels = {$count} texels
error-scale = Dark blue means no error, and yellow an error of {$count} texels. The scale is logarithmic.
error-every = {$count ->
        [1] Every pixel
       *[other] Every {$count} pixels
    }
error-nothing-compared = Methods appear here once the jobs under [[compare]] have run.
column-error-method = method
column-error-divisions = divisions
column-error-multiplications = multiplications
column-error-steps = texel steps
column-error-worst = largest error (texels)
projector-none = The scene has no projector. Give a light source an image to make it one.
panel-projector-beam = The beam from above
projector-slide-left = s/q = 0
projector-slide-right = s/q = 1
projector-lit = The point is in the beam, so the light is multiplied by the texel at (s/q, t/q).
projector-behind = The point is behind the projector (q ≤ 0), so it gets no light.
projector-outside = The point is outside the beam, so it gets no light.
cube-none = The scene has no environment map.
column-cube-face = face
column-cube-major = m
column-cube-across = across
column-cube-down = down

## Mistakes

mistake-affine-texture = No perspective correction
    .symptom = Textures do not shrink with distance inside a polygon, and they bend where two triangles meet.
    .cure = Interpolate s/w, t/w and 1/w, and divide at each pixel.
mistake-flipped-t = t upside down
    .symptom = Every texture is upside down, though the geometry is right.
    .cure = An image file starts with its top row and t = 0 is the bottom, so take row (1 − t) × height.
mistake-q-divided-per-vertex = Divide by q at the vertices
    .symptom = A projected slide is out of place, and its straight lines bend along the diagonals of polygons.
    .cure = Interpolate s, t and q, and divide by q at each pixel.
mistake-back-projection = Back projection
    .symptom = A second, upside-down copy of the slide appears behind the projector.
    .cure = Give no light where q ≤ 0.
