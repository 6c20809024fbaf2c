## Lines and circles

dda-slope = m ← Δminor / |Δmajor|;  v ← the start
    .say = The line is longer along {$major}. Each step along that changes {$minor} by {$slope}.
    .live = m = {$slope}
dda-round = round v
    .say = {$minor} = {$value} rounds to pixel ({$x}, {$y}).
dda-add = v ← v + m
    .say = {$minor} is now {$value}.
    .live = {$value}
bresenham-begin = d ← 2b − a
    .say = The line goes a = {$long} along {$major} and b = {$short} along {$minor}, so d starts at {$value}.
    .live = a = {$long}, b = {$short}
bresenham-test = if d ≥ 0
    .say = d is {$value}: {$answer ->
        [yes] the line has reached the midpoint, so {$minor} moves too
        *[no] the line is short of the midpoint, so {$minor} stays
        }.
    .live = d = {$value}
bresenham-turn = minor step;  d ← d − 2a
    .say = {$minor} moves one pixel, and d falls to {$value}.
bresenham-advance = major step;  d ← d + 2b
    .say = {$major} moves one pixel, to ({$x}, {$y}), and d is {$value}.
    .live = d = {$value}
circle-begin = (x, y) ← (0, r);  d ← 1 − r
    .say = The radius is {$radius}, so d starts at {$value}. x and y count from the centre.
    .live = r = {$radius}
circle-loop = repeat until x ≥ y
    .say = ({$x}, {$y}) is next.
    .live = ({$x}, {$y})
circle-plot = plot its eight mirror images
    .say = ({$x}, {$y}) is plotted in all eight octants.
circle-test = if d < 0
    .say = d is {$value}: the midpoint is {$answer ->
        [yes] outside the circle, so y falls
        *[no] inside the circle, so y stays
        }.
    .live = d = {$value}
circle-across = then d ← d + 2x + 3;  x + 1
    .say = The next pixel is ({$x}, {$y}), and d is {$value}.
circle-inward = else d ← d + 2(x − y) + 5;  x + 1, y − 1
    .say = The next pixel is ({$x}, {$y}), and d is {$value}.
lines-loop = for each step k along the major axis
    .say = Step {$k} of {$long} along {$major}.
    .live = k = {$k}
lines-plot = plot the pixel
    .say = Pixel ({$x}, {$y}) is plotted.
    .live = ({$x}, {$y})
lines-done = done
    .say = The last pixel was ({$x}, {$y}).
lines-midpoint = midpoint
panel-decisions = Decisions
column-k = k
column-decision = d
column-unrounded = v

## Clipping

outcodes-codes = repeat: find the codes of A and B
    .say = A at {$from} has the code {$first}, and B at {$to} has {$second}.
outcodes-accept = if both are 0: accept
    .say = The line is kept from {$from} to {$to}.
outcodes-reject = if they share a bit: reject
    .say = The codes share {$common}: both ends are beyond one side, and nothing is kept.
outcodes-choose = take an end outside, and its lowest bit
    .say = {$at} is beyond the {$side} side.
    .live = {$side}
outcodes-cut = move that end to that side
    .say = The line crosses the {$side} side at {$at}, which becomes its end.
barsky-begin = t0 ← 0;  t1 ← 1
    .say = The line runs from {$from} at t = 0 to {$to} at t = 1.
barsky-side = for each side: inside is p·t ≤ q
    .say = For the {$side} side p is {$p} and q is {$q}.
    .live = {$p}, {$q}
barsky-parallel = if p = 0: all is inside, or none
    .say = The line is parallel to the {$side} side, and {$was ->
        [yes] inside
        *[no] outside
        } it.
barsky-enter = if p < 0: t0 ← max(t0, q/p)
    .say = The line enters the {$side} side at t = {$t}, so t0 is {$t0}.
    .live = {$t0}
barsky-leave = if p > 0: t1 ← min(t1, q/p)
    .say = The line leaves by the {$side} side at t = {$t}, so t1 is {$t1}.
    .live = {$t1}
barsky-reject = reject as soon as no t is left
    .say = No part of the line is inside all the sides, so nothing is kept.
barsky-accept = keep from t0 to t1
    .say = From t = {$t0} to {$t1}, the line is kept from {$from} to {$to}.
hodgman-side = for each side: input ← output
    .say = The polygon so far is to be clipped by the {$side} side.
    .live = {$side}
hodgman-edge = for each edge S → E of the input
    .say = The edge runs from {$from}, {$was ->
        [yes] inside
        *[no] outside
        }, to {$to}, {$is ->
        [yes] inside
        *[no] outside
        }.
hodgman-cross = if it crosses: output the crossing
    .say = It crosses the {$side} side at {$at}, which is output.
hodgman-keep = if E is inside: output E
    .say = {$at} is inside, and is output.
hodgman-done = done
    .say = The last output is the part of the polygon within the window.
side-left = left
side-right = right
side-bottom = bottom
side-top = top
panel-cuts = Working
column-end-a = A
column-end-b = B
column-code-a = its code
column-code-b = its code
column-side = side
column-p = p
column-q = q
column-q-over-p = q/p
column-t0 = t0
column-t1 = t1
column-input = input
column-output = output

## Transforms

stack-identity = M ← I
    .say = Nothing has moved yet. The marked corner is at {$from}.
stack-next = for each transform T, in order
    .say = Number {$number} is next: {$transform}.
    .live = {$number}
stack-multiply = M ← T · M
    .say = Its matrix multiplies from the left. M now scales areas by {$area}.
stack-apply = each corner p goes to M · p
    .say = {$from} has got to {$corner}.
stack-normal = N ← M’s inverse transpose · N
    .say = {$from} ends at {$corner}. The normal of the first side is {$normal}, at {$angle}° to it.
transform-translate = shift by {$by}
transform-rotate = turn by {$by}
transform-scale = scale by {$by}
transform-shear = shear by {$by}
transform-numbered = {$number}. {$name}
transform-add = + {$name}
transform-remove = − remove the last
panel-stack = Stack
panel-matrices = Matrices
panel-journey = A vertex’s journey
panel-frustum = Frustum, from the side
column-transform = transform
column-corner-after = corner after it
column-space = space
column-w = w
control-show-normal = Show a normal
control-edit-stack = Offer to add and remove
control-vertex = Vertex
control-bend = Bend into the cube
space-model = model
space-world = world
space-eye = eye
space-clip = clip
space-cube = divided by w
space-window = window
frustum-near = near
frustum-far = far

## Curves

casteljau-begin = P ← the control points
    .say = There are {$count} control points, and t is {$t}.
    .live = t = {$t}
casteljau-level = while more than one is left
    .say = Level {$level} will have one point fewer than the last: {$count}.
    .live = level {$level}
casteljau-blend = each Pi ← (1 − t)·Pi + t·Pi+1
    .say = On the way from P{$index} to P{$next} lies {$at}.
    .live = i = {$index}
casteljau-drop = drop the last
    .say = Level {$level} is complete.
casteljau-return = return P0
    .say = The one point that is left is {$at}.
panel-levels = Levels
panel-bernstein = Bernstein weights
panel-patch = A patch of the teapot
column-level = level
column-weight = weight
control-hull = Convex hull
control-halvings = Halvings
control-patch = Patch
control-patch-v = v
control-whole-teapot = The whole teapot
