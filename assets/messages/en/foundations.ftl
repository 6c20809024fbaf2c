## Lines and circles

dda-slope = m ← Δy/Δx;  v ← y₁  (if steep, swap x and y)
    .say = The major axis is {$major}. Each step along it changes {$minor} by m = {$slope}.
    .live = m = {$slope}
dda-round = y ← round(v)
    .say = The line is at {$minor} = {$value}, and rounding gives the pixel ({$x}, {$y}).
dda-add = v ← v + m
    .say = Adding m gives v = {$value}, the exact {$minor} of the line at the next step.
    .live = {$value}
bresenham-begin = d ← 2Δy − Δx  (if steep, swap x and y)
    .say = Δ{$major} = {$long} and Δ{$minor} = {$short}, so the decision variable starts at d = 2Δ{$minor} − Δ{$major} = {$value}.
    .live = d = {$value}
bresenham-test = if d ≥ 0
    .say = d = {$value}, so the line {$answer ->
        [yes] has reached the midpoint, and {$minor} changes too
        *[no] has not reached the midpoint, and {$minor} stays the same
        }.
    .live = d = {$value}
bresenham-turn = step along y;  d ← d − 2Δx
    .say = {$minor} moves by one pixel, and subtracting 2Δ{$major} gives d = {$value}.
bresenham-advance = step along x;  d ← d + 2Δy
    .say = {$major} moves by one pixel, to ({$x}, {$y}), and adding 2Δ{$minor} gives d = {$value}.
    .live = d = {$value}
circle-begin = (x, y) ← (0, r);  d ← 1 − r
    .say = The radius is {$radius}, so d starts at {$value}. Both x and y are measured from the centre.
    .live = r = {$radius}
circle-loop = repeat
    .say = The current pixel is ({$x}, {$y}), measured from the centre.
    .live = ({$x}, {$y})
circle-plot = plot (±x, ±y) and (±y, ±x);  stop if x ≥ y
    .say = ({$x}, {$y}) is plotted in all eight octants.
circle-test = if d < 0
    .say = d = {$value}, so the midpoint is {$answer ->
        [yes] outside the circle, and y decreases by 1
        *[no] inside the circle, and y stays the same
        }.
    .live = d = {$value}
circle-across = then d ← d + 2x + 3;  x ← x + 1
    .say = The next pixel is ({$x}, {$y}), and d = {$value}.
circle-inward = else d ← d + 2(x − y) + 5;  x ← x + 1;  y ← y − 1
    .say = The next pixel is ({$x}, {$y}), and d = {$value}.
lines-loop = for each step k along x
    .say = This is step {$k} of {$long} along {$major}.
    .live = k = {$k}
lines-plot = plot the pixel (x, y)
    .say = Pixel ({$x}, {$y}) is plotted.
    .live = ({$x}, {$y})
lines-done = done
    .say = The last pixel was ({$x}, {$y}).
lines-midpoint = M
panel-decisions = Plotted pixels
control-extents = Show Δx and Δy
control-octants = Show the octants
column-k = k
column-decision = d
column-unrounded = v

## Clipping

outcodes-codes = repeat: find the outcodes c₁ and c₂
    .say = P₁ at {$from} has the outcode {$first}, and P₂ at {$to} has {$second}.
outcodes-accept = if c₁ | c₂ = 0: accept
    .say = The segment from {$from} to {$to} is accepted.
outcodes-reject = if c₁ & c₂ ≠ 0: reject
    .say = The AND of the outcodes is {$common}, so both endpoints are outside the same boundary, and the segment is rejected.
outcodes-choose = find a boundary that P₁ or P₂ is outside
    .say = The endpoint {$at} is outside the {$side} boundary.
    .live = {$side}
outcodes-cut = move the endpoint to that boundary
    .say = The line intersects the {$side} boundary at {$at}, which becomes the new endpoint.
barsky-begin = t₀ ← 0;  t₁ ← 1
    .say = The segment runs from {$from} at t = 0 to {$to} at t = 1.
barsky-side = for each boundary: find p and q
    .say = For the {$side} boundary, p = {$p} and q = {$q}.
    .live = {$p}, {$q}
barsky-parallel = if p = 0: outside when q < 0
    .say = The line is parallel to the {$side} boundary, and lies {$was ->
        [yes] inside
        *[no] outside
        } it.
barsky-enter = if p < 0: t₀ ← max(t₀, q/p)
    .say = The line enters through the {$side} boundary at t = {$t}, so t₀ = {$t0}.
    .live = {$t0}
barsky-leave = if p > 0: t₁ ← min(t₁, q/p)
    .say = The line leaves through the {$side} boundary at t = {$t}, so t₁ = {$t1}.
    .live = {$t1}
barsky-reject = reject as soon as outside, or t₀ > t₁
    .say = No part of the segment is inside all four boundaries, so it is rejected.
barsky-accept = accept from P(t₀) to P(t₁)
    .say = The visible part runs from {$from} at t = {$t0} to {$to} at t = {$t1}.
hodgman-side = for each boundary: input ← output
    .say = The polygon is about to be clipped against the {$side} boundary.
    .live = {$side}
hodgman-edge = for each edge S → E of the input
    .say = The edge runs from S = {$from}, which is {$was ->
        [yes] inside
        *[no] outside
        }, to E = {$to}, which is {$is ->
        [yes] inside
        *[no] outside
        }.
hodgman-cross = if it crosses: output the intersection
    .say = The edge intersects the {$side} boundary at {$at}, so that point is output.
hodgman-keep = if E is inside: output E
    .say = E = {$at} is inside, so it is output.
hodgman-done = done
    .say = The final output is the part of the polygon that is inside the window.
side-left = left
side-right = right
side-bottom = bottom
side-top = top
panel-cuts = Clipping steps
column-end-a = P₁
column-end-b = P₂
column-code-a = c₁
column-code-b = c₂
column-side = side
column-p = p
column-q = q
column-q-over-p = q/p
column-t0 = t₀
column-t1 = t₁
column-input = input
column-output = output

## Transforms

stack-identity = M ← I
    .say = M starts as the identity matrix, which leaves the vertex P at {$from}.
stack-next = for each transform Mᵢ, in order
    .say = Transform {$number} is next: {$transform}.
    .live = {$number}
stack-multiply = M ← Mᵢ · M
    .say = The new matrix multiplies M from the left. The determinant of M is now {$area}.
stack-apply = for each vertex: P′ ← M · P
    .say = The transforms so far take the vertex {$from} to {$corner}.
stack-normal = N′ ← (inverse transpose of M) · N
    .say = The vertex {$from} ends at {$corner}. The normal of the first edge is {$normal}, at {$angle}° to that edge.
transform-translate = translate by {$by}
transform-rotate = rotate by {$by}
transform-scale = scale by {$by}
transform-shear = shear by {$by}
transform-numbered = {$number}. {$name}
transform-add = + {$name}
transform-remove = − remove the last
panel-stack = Sequence of transforms
panel-matrices = Matrices
panel-journey = Coordinates of the vertex
panel-frustum = View frustum, from the side
column-transform = transform
column-corner-after = vertex after it
column-space = space
column-w = w
control-show-normal = Show a normal
control-edit-stack = Add and remove transforms
control-vertex = Vertex
control-bend = From frustum to cube
space-model = model
space-world = world
space-eye = eye
space-clip = clip
space-cube = NDC
space-window = screen
frustum-near = near plane
frustum-far = far plane

## Curves

casteljau-begin = P ← the control points
    .say = There are {$count} control points. The construction will find the point at t = {$t}.
    .live = t = {$t}
casteljau-level = while more than one point is left
    .say = Level {$level} has one point fewer than the level before, which makes {$count}.
    .live = level {$level}
casteljau-blend = each Pᵢ ← (1 − t)·Pᵢ + t·Pᵢ₊₁
    .say = Interpolating between P{$index} and P{$next} of the level before gives {$at}.
    .live = i = {$index}
casteljau-drop = remove the last point
    .say = Level {$level} is complete.
casteljau-return = return P₀
    .say = The remaining point, {$at}, is the point on the curve.
panel-levels = Points of each level
panel-bernstein = Bernstein polynomials
panel-patch = A patch of the teapot
column-level = level
column-weight = weight
control-hull = Convex hull
control-halvings = Subdivisions
control-patch = Patch
control-patch-v = v
control-whole-teapot = The whole teapot
panel-joint = Two curves joined
control-joint-angle = Angle at the joint
control-joint-ratio = Length ratio λ
joint-positional = C⁰ only: the tangents have different directions
joint-geometric = G¹ but not C¹: the tangents have the same direction and different lengths
joint-parametric = C¹: the tangent vectors are equal
joint-no-tangent = Two control points coincide, so the tangent vector at the joint is zero
