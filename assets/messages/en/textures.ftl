## Carrying texture coordinates along a span

carry-heading = Texture coordinates:
carry-ends = a span: s/w, t/w, 1/w at its ends
    .say = Row {$y}: (s, t) runs from {$left} at w = {$left_w} to {$right} at w = {$right_w}.
    .live = w = {$left_w} … {$right_w}
carry-sum = a pixel: add Δ to s/w, t/w, 1/w
    .say = Pixel ({$x}, {$y}){$steps ->
        [0] {" "}is the span’s first: s/w is {$s_w}, t/w is {$t_w} and 1/w is {$one_w}.
        [1] : adding their steps brings s/w to {$s_w}, t/w to {$t_w} and 1/w to {$one_w}.
        *[other] : adding their steps {$steps} times, once a pixel, brings s/w to {$s_w}, t/w to {$t_w} and 1/w to {$one_w}.
        }
    .live = 1/w = {$one_w}
carry-divide = w ← 1/(1/w); s ← (s/w)·w, t ← (t/w)·w
    .say = Pixel ({$x}, {$y}): one divide gives w = 1/{$one_w} = {$w}, so s = {$s_w} × {$w} = {$s} and t = {$t}.
    .live = w = {$w}
carry-sides = a span: s, t linearly along its edges
    .say = Row {$y}: along the two edges (s, t) has come to {$left} on the left and {$right} on the right.
carry-knot = every N pixels: divide; find Δs, Δt
    .say = A divide at pixel {$column} gives the true (s, t) = ({$s}, {$t}), the end of a straight piece.
    .live = x = {$column}
carry-along = a pixel: s += Δs, t += Δt
    .say = Pixel ({$x}, {$y}){$steps ->
        [0] {" "}starts at (s, t) = ({$s}, {$t}). Each pixel after it adds Δs = {$ds} and Δt = {$dt}.
        [1] : adding Δs = {$ds} and Δt = {$dt} brings (s, t) to ({$s}, {$t}).
        *[other] : adding Δs = {$ds} and Δt = {$dt} {$steps} times, once a pixel, brings (s, t) to ({$s}, {$t}).
        }
    .live = Δs = {$ds}
carry-fetch = look up the map at (s, t)
    .say = Pixel ({$x}, {$y}) looks up its map at (s, t) = ({$s}, {$t}).
    .live = ({$s}, {$t})
walk-begin = first pixel: divide for u and f
    .say = Pixel ({$x}, {$y}): one divide starts the walk at {$axis} = {$texel}, with the remainder f = {$f}.
walk-across = next pixel: f += a − cu
    .say = Pixel ({$x}, {$y}), {$axis} = {$texel}: the step in x adds {$added} to f, making {$f}, {$answer ->
        [yes] which is still between 0 and {$limit}
        *[no] which is no longer between 0 and {$limit}
        }.
    .live = f = {$f}
walk-up = while f ≥ cx + d: u += 1, f −= cx + d
    .say = Pixel ({$x}, {$y}), step {$steps}: f = {$before} has reached {$limit}, so {$axis} goes up to {$texel} and f drops to {$f}.
    .live = {$axis} = {$texel}
walk-down = while f < 0: u −= 1, f += cx + d
    .say = Pixel ({$x}, {$y}), step {$steps}: f = {$before} is negative, so {$axis} goes down to {$texel} and f rises to {$f}.
    .live = {$axis} = {$texel}

## Constant z

constantz-slant = find the slant of P's lines of equal z
    .say = {$answer ->
        [yes] The depth of {$polygon} is constant along lines at {$degrees}° to the rows.
        *[no] {$polygon} is parallel to the screen and has one depth all over, so rows will do as its lines.
        }
    .live = {$degrees}°
constantz-line = for each such line across P
    .say = The next line of {$polygon} lies at z = {$z}. Pixels on it: {$count}.
    .live = z = {$z}
constantz-divide = divide once for w; find s, t, Δs, Δt
    .say = One divide gives w = {$w} for the whole line, so each pixel adds Δs = {$ds} and Δt = {$dt}.
    .live = w = {$w}
constantz-along = for each pixel: s += Δs, t += Δt
    .say = {carry-along.say}
    .live = ({$s}, {$t})
constantz-write = ZB ← z, FB ← shade(P, s, t)
    .say = {scan-write.say}
panel-depth-lines = Lines of equal depth
depth-lines-roll = roll

## Panels

panel-texture-space = Texture (s, t)
panel-gloss-space = Gloss map
panel-texture-layers = Levels and slices
panel-surface-space = Surface (u, v)
panel-texel = Texels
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
panel-cube-direction = Direction
panel-normal-cube = Normalisation cube
panel-normal-length = Length of N
panel-normal-chord = Between two normals
panel-span-code = Interpolation, in pseudocode
panel-span-work = Cost so far
control-row-path = Trace the picked row
chord-unit = length 1
chord-left = left end
chord-right = right end
surface-caption = Each corner stores its (s, t)
control-direction-s = s
control-direction-t = t
control-direction-p = p
hint-pick-surface = Click a surface in the picture.
sheet-no-map = Nothing in the scene has such a map.
sheet-slice = The slice at p = {$p}
texel-no-map = This surface has no map, so C is its colour and G is 1.
texel-on-level = {$texel} of level {$level}
column-texel = texel
column-texel-value = linear value
column-texel-weight = weight
uv-caption = Red grows with s, and green with t
span-idle = Step into a span, or click a surface.
span-step-in = Step into a textured span to see its values.
span-true = true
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
span-start = divide
column-span-s = s
column-span-t = t
column-span-s-w = s/w
column-span-t-w = t/w
column-span-one-w = 1/w
column-span-error = texels off
column-span-step = step
column-span-added = Δf
column-span-f = f
column-span-limit = cx + d
error-texels = {$count} texels
error-scale = Dark blue is no error, and yellow is {$count} texels, on a logarithmic scale.
error-every = {$count ->
        [1] Every pixel
       *[other] Every {$count} pixels
    }
error-nothing-compared = Methods appear here once the jobs under [[compare]] have run.
column-error-method = method
column-error-divisions = divisions
column-error-multiplications = multiplications
column-error-steps = texel steps
column-error-worst = worst error
projector-none = No light is a projector. Give one an image to make it so.
panel-beam = The beam from above
beam-slide-left = slide: 0
beam-slide-right = 1
projector-lit = On the slide: the texel there scales the light.
projector-behind = q ≤ 0: the point is behind the projector, and gets no light.
projector-outside = Off the slide, so it gets no light.
cube-none = The scene has no environment map.
column-cube-face = face
column-cube-major = if largest
column-cube-across = across
column-cube-down = down

## Mistakes

mistake-affine-texture = No perspective divide
    .symptom = Textures do not shrink with distance inside a polygon, and they bend where two triangles meet.
    .cure = Interpolate s/w, t/w and 1/w, and divide at each pixel.
mistake-flipped-t = t upside down
    .symptom = Every texture is upside down, though the geometry is right.
    .cure = An image file starts with its top row and t = 0 is the bottom, so take row (1 − t) × height.
mistake-q-divided-per-vertex = q divided at the vertices
    .symptom = A projected slide is out of place, and creases along the diagonals of polygons.
    .cure = Interpolate s, t and q, and divide by q at each pixel.
mistake-back-projection = Back projection
    .symptom = A second, upside-down copy of the slide appears behind the projector.
    .cure = Give no light where q ≤ 0.
