## The rasterisers' pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

scan-background = the background
scan-comparison = {$relation ->
        [nearer] z = {$z} is nearer than {$stored}
        [tie] z = {$z} ties with {$stored}, and a tie goes to the earlier polygon
        *[farther] z = {$z} is farther than {$stored}
        }
scan-depth-say = Pixel ({$x}, {$y}): {$polygon} lies at depth z = {$z}.
scan-test-say = Pixel ({$x}, {$y}): {$comparison}: the test {$answer ->
        [yes] passes
        *[no] fails
        }.
scan-store-say = Pixel ({$x}, {$y}): the stored depth goes from {$stored} to {$z}.
scan-span-say = {$count ->
        [0] Row {$y}: no pixel centre lies between x = {$left} and {$right}, so {$polygon} fills nothing here.
        [1] Row {$y}: {$polygon} runs from x = {$left} to {$right}, which holds the centre of pixel {$first}.
        *[other] Row {$y}: {$polygon} runs from x = {$left} to {$right}, which holds the centres of pixels {$first} to {$last}.
        }
scan-shade = c ← shade(P, x, y)
    .say = Pixel ({$x}, {$y}): lighting {$polygon} here gives the colour {$color}.
    .live = {$color}
scan-write = FB[x, y] ← c
    .say = Pixel ({$x}, {$y}): {$comparison}, so {$polygon} replaces {$holder}.
scan-keep = else leave the pixel
    .say = Pixel ({$x}, {$y}): {$comparison}, so {$polygon} stays hidden behind {$holder}.
scan-done = done
    .say = The picture is finished.

zbuffer-clear = FB ← background, ZB ← −∞
    .say = Every pixel gets the background colour and the depth {$z}.
zbuffer-polygon = for each polygon P
    .say = Polygon {$polygon} is next.
    .live = P = {$polygon}
zbuffer-row = for each row y of P
    .say = {$polygon} reaches row {$y}.
    .live = y = {$y}
zbuffer-span = for each x in a span of P
    .say = {scan-span-say}
    .live = {$left} … {$right}
zbuffer-depth = z ← depth of P at (x, y)
    .say = {scan-depth-say}
    .live = {$z}
zbuffer-test = if z > ZB[x, y]
    .say = {scan-test-say}
    .live = {$z} {$sign} {$stored}
zbuffer-store = ZB[x, y] ← z
    .say = {scan-store-say}

stages-transform = transform P into eye space
    .say = The view matrix carries the {$count} corners of {$polygon} into eye space, where the eye looks down −z.
stages-cull = skip P if it faces away
    .say = {$answer ->
        [yes] {$polygon} faces away from the eye, so it is culled.
        *[no] {$polygon} is not culled.
        }
stages-clip = clip P to the near plane
    .say = {$count ->
        [0] Clipping leaves nothing of {$polygon}.
       *[other] After clipping, {$polygon} has {$count} corners.
        }
    .live = {$count} corners
stages-project = project P and divide by w
    .say = {$answer ->
        [yes] Dividing by w puts {$polygon} on the screen, snapped to 1/256 of a pixel.
        *[no] {$polygon} covers no pixel centre, so nothing is drawn.
        }
stages-idle = Switch on “Step the geometry stages”, then step to a polygon.
stages-no-polygon = Step to a polygon to see its stages.
stages-near-plane = near plane
stages-in-world = The corners in world space
stages-in-eye = Eye space, from above
stages-facing = The front is seen when N·V is positive
stages-clipped = Clipped to the near plane, z = {$near}
stages-on-screen = On the screen, in pixels

tables-buckets = sort polygons and edges into Y buckets
    .say = Each polygon ({$count} in all), and each edge, goes into the bucket of the first row that it crosses.
tables-row = for each row y
    .say = The scan line moves to row {$y}.
    .live = y = {$y}
tables-enter = activate the polygons of bucket y
    .say = {$polygon} starts on row {$y}, and joins the active polygon table.
tables-insert = insert the edges of bucket y
    .say = Edge {$edge} joins the active edge table at x = {$crossing}. It moves {$dx} a row, {$way} to row {$last}.
tables-sort = sort the active edges by x
    .say = {$count ->
        [0] No edge crosses row {$y}.
        [1] One edge is active, so it is in order.
        *[other] The {$count} active edges are put in order of x.
        }
    .live = {$count ->
            [1] 1 edge
           *[other] {$count} edges
        }
tables-retire = retire the edges that end on y
    .say = Row {$y} was the last of edge {$edge}, so it leaves the table.
    .live = {$edge}
tables-leave = retire the polygons that end on y
    .say = {$polygon} ends on row {$y}, and leaves the active polygon table.
tables-advance = advance edges: x += Δx, z += Δz
    .say = Edge {$edge} steps {$way} a row: adding Δx = {$dx} takes x from {$before} to {$crossing}.
    .live = {$crossing}
reciprocal-advance = advance edges: x += Δx, 1/z += Δ(1/z)
    .say = {tables-advance.say}
    .live = {$crossing}
tables-many = {$count} in all

scanline-clear = FB[·, y] ← background, ZB ← −∞
    .say = Row {$y} gets the background colour, and the one-row depth buffer is reset to {$z}.
scanline-pair = for each x between two edges of a P
    .say = {scan-span-say}
    .live = {$left} … {$right}
scanline-depth = z ← z + Δz per pixel
    .say = Pixel ({$x}, {$y}): adding Δz = {$increment} takes {$polygon}’s z from {$previous} to {$carried}.
    .live = {$z}
reciprocal-depth = 1/z ← 1/z + Δ(1/z) per pixel
    .say = Pixel ({$x}, {$y}): adding Δ(1/z) = {$increment} takes {$polygon}’s 1/z from {$previous} to {$carried}, so z = {$z}.
    .live = z = {$z}
scanline-test = if z > ZB[x]
    .say = {scan-test-say}
    .live = {$z} {$sign} {$stored}
scanline-store = ZB[x] ← z
    .say = {scan-store-say}

onedepth-row = for each row y
    .say = Row {$y} is next.
    .live = y = {$y}
onedepth-pixel = for each x: ZB ← −∞
    .say = Pixel ({$x}, {$y}): the one depth variable is reset to {$z}.
    .live = x = {$x}
onedepth-cover = for each polygon P that covers (x, y)
    .say = {$answer ->
        [yes] {$polygon} covers pixel ({$x}, {$y}).
        *[no] {$polygon} does not cover pixel ({$x}, {$y}).
        }
    .live = P = {$polygon}
onedepth-test = if depth of P > ZB
    .say = {scan-test-say}
    .live = {$z} {$sign} {$stored}
onedepth-store = ZB ← depth, nearest ← P
    .say = {scan-store-say}
    .live = ZB = {$z}
onedepth-write = FB[x, y] ← shade(nearest)
    .say = Pixel ({$x}, {$y}): {$polygon} is the nearest, at z = {$z}, and only it is shaded.
    .live = {$color}
onedepth-empty = or the background, if there is none
    .say = Pixel ({$x}, {$y}): no polygon won, so it shows the background.

interval-pixels = {$count ->
        [1] pixel {$first}
        *[other] pixels {$first} to {$last}
        }
interval-range = {$first} – {$last}
interval-interval = for each interval between crossings
    .say = {$count ->
        [0] Nothing covers {$pixels}, so the background shows.
        [1] One polygon covers {$pixels}, so no depth is needed.
        *[other] {$count} polygons cover {$pixels}.
        }
    .live = {$first} … {$last}
interval-winner = find the nearest P at each end
    .say = {$answer ->
        [yes] {$winner} is taken as the nearest on {$pixels}.
        *[no] {$winner} is nearest at pixel {$first} but {$rival} at pixel {$last}: they pass through each other.
        }
    .live = {$winner}, {$rival}
interval-split = if they differ, split where they cross
    .say = {$rival} overtakes {$winner} at pixel {$first}, so the interval is split there.
    .live = x = {$first}
interval-write = else FB[x, y] ← shade(P) for each x
    .say = Pixel ({$x}, {$y}) is shaded as {$polygon}, with no depth test.
    .live = x = {$x}
edgefn-fan = cut P into a fan of triangles
    .say = {$count ->
        [1] {$polygon} is one triangle. Only the samples in its bounding box can be inside.
        *[other] {$polygon} is a fan of {$count} triangles. A sample is inside if it is in an odd number of them.
        }
edgefn-row = for each row y of P’s bounding box
    .say = Row {$y} of the box round {$polygon} is next.
    .live = y = {$y}
edgefn-functions = for each sample: find E0, E1, E2
    .say = At {$at} the edge functions are {$v0}, {$v1} and {$v2}: {$answer ->
        [yes] inside
        *[no] outside
        } the triangle.
    .live = {$v0}, {$v1}, {$v2}
edgefn-outside = skip it if it is outside
    .say = Pixel ({$x}, {$y}): the sample is outside {$polygon}.
edgefn-weights = weigh the corners by E / ΣE
    .say = At {$at} the three corners have the weights {$v0}, {$v1} and {$v2}.
    .live = {$v0}, {$v1}, {$v2}
counter-edge-functions = Edge functions worked out

gouraud-heading = Gouraud shading:
gouraud-average = 1 · average the normals at a vertex
    .say = {$answer ->
        [yes] The normals of the faces that meet at corner {$corner}, averaged and normalised, give {$normal}.
        *[no] Corner {$corner} comes with the normal {$normal}.
        }
    .live = {$normal}
gouraud-light = 2 · light the vertex
    .say = The lighting model gives corner {$corner} the intensity {$intensity}.
    .live = {$intensity}
gouraud-edges = 3 · interpolate along the edges
    .say = Row {$y}: along the two edges the intensity has come to {$left} on the left and {$right} on the right.
    .live = {$left}, {$right}
gouraud-blend = 4 · interpolate along the span
    .say = Pixel ({$x}, {$y}) is {$t} of the way along the span, so its intensity is {$intensity}.
    .live = {$intensity}

## Panels

panel-picture = Picture
panel-depth = Depth buffer
panel-id = Polygon ids
panel-overdraw = Overdraw
panel-code = Pseudocode
panel-counters = Counters
panel-history = Pixel history
panel-stages = Geometry stages
panel-depth-row = Depth row
panel-edges = Active edge table
panel-polygons = Active polygons
panel-buckets = Y buckets
panel-intervals = Intervals
panel-world = World
tables-plane = Each polygon’s plane is ax + by + cz + d = 0, in eye space.
panel-row-rays = Rays of one row
row-rays-caption = Row {$y} in eye space, seen from above
row-rays-screen = screen
panel-z-graph = z along the row
panel-reciprocal-graph = 1/z along the row
row-graph-straight = straight line between the ends
row-graph-empty = No polygon intersects row {$y}.
column-device-x = xₙ
column-device-y = yₙ
column-screen-x = xₛ
column-screen-y = yₛ
control-outlines = True edges
choice-auto = Auto
choice-on = On
choice-off = Off
column-edge = edge
column-x = x
column-y = y
column-z = z
column-dx = Δx
column-dz = Δz
column-reciprocal = 1/z
column-d-reciprocal = Δ(1/z)
column-a = a
column-b = b
column-c = c
column-d = d
column-last-row = last row
column-polygon = polygon
column-polygons = polygons
column-edges = edges
column-row = row
column-corner = corner
column-pixels = pixels
column-covering = polygons over it
column-seen = seen
column-work = work
column-so-far = so far
column-outcome = outcome
counter-depth-bytes = Depth memory, bytes
counter-depths = Depths worked out
counter-shadings = Pixels shaded
counter-lightings = Lighting evaluations
counter-divisions = Texture divisions
counter-multiplications = Texture multiplications
counter-additions = Texture additions
legend-far = far {$z}
legend-near = {$z} near
hint-pick-pixel = Click a pixel of the picture.
history-heading = {$count ->
        [0] No polygon covers pixel ({$x}, {$y}).
        *[other] Pixel ({$x}, {$y}), in the order drawn:
        }
history-won = wrote {$color}
history-lost = hidden
control-render-order = Drawing order
choice-as-given = As given
choice-reversed = Reversed
choice-near-first = Near first
choice-far-first = Far first
compare-parallel = Parallel
compare-perspective = Perspective
panel-active-chain = Active edges
column-ymax = ymax
control-fractions = Fractions
