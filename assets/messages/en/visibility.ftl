## The rasterisers' pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

scan-background = the background
scan-comparison = {$relation ->
        [nearer] z = {$z} is nearer than {$stored}
        [tie] z = {$z} ties with {$stored}, and a tie goes to the earlier polygon
        *[farther] z = {$z} is farther than {$stored}
        }
scan-depth-say = Pixel ({$x}, {$y}): {$polygon} has the depth z = {$z}.
scan-test-say = Pixel ({$x}, {$y}): {$comparison}, so the depth test {$answer ->
        [yes] passes
        *[no] fails
        }.
scan-store-say = Pixel ({$x}, {$y}): the stored depth goes from {$stored} to {$z}.
scan-span-say = {$count ->
        [0] Row {$y}: no pixel centre lies between x = {$left} and {$right}, so {$polygon} fills nothing here.
        [1] Row {$y}: the span of {$polygon} from x = {$left} to {$right} contains the centre of pixel {$first}.
        *[other] Row {$y}: the span of {$polygon} from x = {$left} to {$right} contains the centres of pixels {$first} to {$last}.
        }
scan-shade = I ← shade(P, x, y)
    .say = Pixel ({$x}, {$y}): shading {$polygon} here gives the colour {$color}.
    .live = {$color}
scan-write = FB[x, y] ← I
    .say = Pixel ({$x}, {$y}): {$comparison}, so {$polygon} replaces {$holder}.
scan-keep = else discard the fragment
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
    .say = The view matrix transforms the {$count} vertices of {$polygon} into eye space, where the eye looks along −z.
stages-cull = skip P if it is a back face
    .say = {$answer ->
        [yes] {$polygon} faces away from the eye, so it is culled.
        *[no] {$polygon} is not culled.
        }
stages-clip = clip P to the near plane
    .say = {$count ->
        [0] Clipping leaves nothing of {$polygon}.
       *[other] After clipping, {$polygon} has {$count} vertices.
        }
    .live = {$count} vertices
stages-project = project P and divide by w
    .say = {$answer ->
        [yes] Dividing by w gives the screen positions of the vertices of {$polygon}, which are rounded to 1/256 of a pixel.
        *[no] {$polygon} covers no pixel centre, so nothing is drawn.
        }
stages-idle = Switch on “Step through the geometry stages”, and then step to a polygon.
stages-no-polygon = Step to a polygon to see its stages.
stages-near-plane = near plane
stages-in-world = The vertices in world space
stages-in-eye = Eye space, seen from above
stages-facing = A front face has N·V > 0
stages-clipped = Clipped to the near plane, z = {$near}
stages-on-screen = Projected, in normalised device coordinates

tables-buckets = put polygons and edges into buckets
    .say = Each polygon ({$count} in all), and each edge, goes into the bucket of the first scan line that it intersects.
tables-row = for each row y
    .say = The scan line moves to row {$y}.
    .live = y = {$y}
tables-enter = activate the polygons of bucket y
    .say = {$polygon} starts on row {$y}, and joins the active polygon table.
tables-insert = insert the edges of bucket y
    .say = Edge {$edge} joins the active edge table with x = {$crossing} and Δx = {$dx}. It stays active {$way} to row {$last}.
tables-sort = sort the active edges by x
    .say = {$count ->
        [0] No edge intersects the scan line of row {$y}.
        [1] Only one edge is active, so there is nothing to sort.
        *[other] The {$count} active edges are sorted by x.
        }
    .live = {$count ->
            [1] 1 edge
           *[other] {$count} edges
        }
tables-retire = remove edges that end on row y
    .say = Row {$y} is the last row of edge {$edge}, so it is removed from the active edge table.
    .live = {$edge}
tables-leave = remove polygons that end on row y
    .say = Row {$y} is the last row of {$polygon}, so it is removed from the active polygon table.
tables-advance = advance edges: x += Δx, z += Δz
    .say = Edge {$edge} steps {$way} a row: adding Δx = {$dx} takes x from {$before} to {$crossing}.
    .live = {$crossing}
reciprocal-advance = advance edges: x += Δx, 1/z += Δ(1/z)
    .say = {tables-advance.say}
    .live = {$crossing}
tables-many = {$count} in all

scanline-clear = FB[·, y] ← background, ZB ← −∞
    .say = Row {$y} gets the background colour, and the one-row depth buffer is reset to {$z}.
scanline-pair = for each x in an edge pair of P
    .say = {scan-span-say}
    .live = {$left} … {$right}
scanline-depth = z ← first depth, then z + Δzₓ
    .say = Pixel ({$x}, {$y}): adding Δzₓ = {$increment} takes the depth of {$polygon} from {$previous} to {$carried}.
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
    .say = Pixel ({$x}, {$y}): no polygon is visible, so the pixel shows the background.

interval-pixels = {$count ->
        [1] pixel {$first}
        *[other] pixels {$first} to {$last}
        }
interval-range = {$first} – {$last}
interval-interval = for each interval between edges
    .say = {$count ->
        [0] No polygon covers {$pixels}, so the background shows.
        [1] One polygon covers {$pixels}, so no depth is needed.
        *[other] {$count} polygons cover {$pixels}, so their depths must be compared.
        }
    .live = {$first} … {$last}
interval-winner = find the nearest P at each end
    .say = {$answer ->
        [yes] {$winner} is taken as the nearest polygon on {$pixels}.
        *[no] {$winner} is nearest at pixel {$first}, but {$rival} is nearest at pixel {$last}, so they pass through each other.
        }
    .live = {$winner}, {$rival}
interval-split = if they differ, split the interval
    .say = {$rival} becomes nearer than {$winner} at pixel {$first}, so the interval is split there.
    .live = x = {$first}
interval-write = else FB[x, y] ← shade(P) for each x
    .say = Pixel ({$x}, {$y}) shows polygon {$polygon}, and is shaded with no depth test.
    .live = x = {$x}
edgefn-fan = split P into triangles
    .say = {$count ->
        [1] {$polygon} is one triangle. Only the samples in its bounding box can be inside.
        *[other] {$polygon} is a fan of {$count} triangles. A sample is inside if it is in an odd number of them.
        }
edgefn-row = for each row y of P’s bounding box
    .say = Row {$y} of the bounding box of {$polygon} is next.
    .live = y = {$y}
edgefn-functions = for each sample: find E for each edge
    .say = At {$at} the edge functions are {$v0}, {$v1} and {$v2}: {$answer ->
        [yes] inside
        *[no] outside
        } the triangle.
    .live = {$v0}, {$v1}, {$v2}
edgefn-outside = skip the sample if it is outside
    .say = Pixel ({$x}, {$y}): the sample is outside the polygon.
edgefn-weights = λ ← E / S for each vertex
    .say = At {$at} the barycentric coordinates are {$v0}, {$v1} and {$v2}.
    .live = {$v0}, {$v1}, {$v2}
counter-edge-functions = Edge functions evaluated

gouraud-heading = Gouraud shading:
gouraud-average = 1 · average the normals at a vertex
    .say = {$answer ->
        [yes] The normals of the faces that share this vertex, averaged and normalised, give {$normal}.
        *[no] The model gives this vertex the normal {$normal}.
        }
    .live = {$normal}
gouraud-light = 2 · light the vertex
    .say = The illumination model gives this vertex the intensity {$intensity}.
    .live = {$intensity}
gouraud-edges = 3 · interpolate along the edges
    .say = Row {$y}: interpolating along the edges gives {$left} at the left end of the span, and {$right} at the right end.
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
panel-depth-row = Depth buffer of one row
panel-edges = Active edge table
panel-polygons = Active polygon table
panel-buckets = Edge table (Y buckets)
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
column-corner = vertex
column-pixels = pixels
column-covering = polygons
column-seen = visible
column-work = work
column-so-far = so far
column-outcome = outcome
control-counters-listed = Counters to list
choice-all-counters = All
choice-lighting-counters = Lighting
choice-sample-counters = Depth and shading
choice-ray-counters = Rays
counter-depth-bytes = Depth memory, bytes
counter-depths = Depths computed
counter-shadings = Points shaded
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
history-lost = failed the test
control-render-order = Drawing order
choice-as-given = As given
choice-reversed = Reversed
choice-near-first = Near first
choice-far-first = Far first
compare-parallel = Parallel
compare-perspective = Perspective
panel-active-chain = Active edge list
column-ymax = ymax
control-fractions = Fractions
