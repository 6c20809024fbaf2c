## Triangles and samples

panel-edge-fields = Edge functions
panel-weights = Areas opposite the vertices
panel-corner-weights = Weights
panel-samples = The samples of one pixel
panel-gamma-curve = Gamma correction
column-edge-function = E
column-true-weight = λ′ on the surface
column-barycentric = λ on the screen
edgefn-no-triangle = No triangle is in the picture.
edgefn-opposite = E{$corner}: the edge from {$from} to {$to}
edgefn-samples = Sample depths in {$pixel}
edgefn-mean = The pixel’s colour: {$color}
edgefn-linear = C, linear colour
edgefn-stored = G, stored level
edgefn-encoded = encoded
edgefn-proportional = not encoded
edgefn-level = this pixel: {$level}

## Shadow maps

shadow-pass = for each light: every texel’s D ← ∞
    .say = The first pass looks from light {$light}, and begins by clearing its shadow map.
shadow-caster = for each polygon, seen from the light
    .say = Polygon {$polygon} is drawn into the shadow map.
    .live = {$polygon}
shadow-texel = for each texel: D ← min(D, d)
    .say = At texel {$texel}, {$polygon} has the depth d = {$depth}. {$answer ->
        [yes] This is less than D = {$stored}, so it is stored
        *[no] This is not less than D = {$stored}, so the texel is unchanged
        }.
shadow-locate = find the point’s texel and its depth d
    .say = Seen from light {$light}, the point is at {$at} in the shadow map, with the depth d = {$depth}.
    .live = d = {$depth}
shadow-compare = S ← fraction of texels with d − b ≤ D
    .say = With the bias b = {$bias}, the fraction of light {$light} that reaches the point is S = {$passed}.
    .live = S = {$passed}
shadow-off = Shadows are off. Choose Shadow map under Options.
shadow-heading = d − b = {$depth} − {$bias} = {$tested}
shadow-lit = lit
shadow-blocked = in shadow
shadow-far = far {$depth}
shadow-near = {$depth} near
shadow-depth = depth from the light
shadow-surface = d (surface)
shadow-biased = d − b
panel-shadow-map = Shadow map
panel-shadow-side = Side view
shadow-side-map = shadow map
panel-shadow-test = Shadow test
panel-shadow-section = Depths along a line of texels
column-stored = stored depth D

## Normal maps

bump-read = (x, y, z) ← 2·texel − 1
    .say = The texel of the normal map is {$texel}, which decodes to {$local} in tangent space.
    .live = {$local}
bump-tilt = N ← normalise(x·T + y·B + z·N)
    .say = The perturbed normal is {$normal}.
bump-none = Click a surface that has a normal map and is shaded per pixel.
bump-texel = texel
bump-local = 2·texel − 1
bump-scaled = x and y times {$scale}
bump-heights = the height field and its normals
bump-flat = the flat surface, lit with the same normals
bump-axes = Across is s, and up is t
panel-tilt = The perturbed normal
panel-tangent-frame = Tangent space
panel-normal-map = Normal map
panel-relief = Heights and normals

## The hierarchy

bvh-enclose = build: find the surfaces’ bounding box
    .say = Box {$node} encloses {$count} of the surfaces.
    .live = {$node}
bvh-leaf = if they are few: make a leaf
    .say = Box {$node} is a leaf, since it has too few surfaces to be split.
bvh-sort = sort them along the widest spread
    .say = The surfaces’ centres are most spread out along {$axis}, so they are sorted by {$axis}.
    .live = {$axis}
bvh-cost = for each possible split: find its cost
    .say = If the surfaces are split into {$first} and {$second}, a ray in this box is tested against {$cost} of them on average.
    .live = {$cost}
bvh-split = take the cheapest; build both children
    .say = The surfaces of box {$node} are split into {$first} and {$second}, so a ray in it needs {$cost} surface tests on average.
bvh-eye = for each pixel’s ray: push the root
    .say = The ray of pixel ({$x}, {$y}) starts at the root, which encloses the whole scene.
    .live = ({$x}, {$y})
bvh-slabs = pop a box, and do the slab test
    .say = For box {$node}, the ray’s last entry into a slab is at t = {$enter}, and its first exit is at t = {$leave}.
    .live = {$node}
bvh-skip = if missed, or past the nearest hit: skip
    .say = Box {$node} is skipped with all its contents, because {$why ->
        [misses] the ray misses it
        [behind] it is behind the eye
        *[beyond] it begins beyond the nearest hit
        }.
bvh-push = if not a leaf: push its two children
    .say = The ray enters box {$node}, so both of its children go on the stack. Neither has been tested yet.
bvh-meet = if a leaf: intersect its surfaces
    .say = The ray is tested against the surfaces of box {$node}. The nearest hit so far is at t = {$nearest}.
    .live = {$nearest}
bvh-write = colour the pixel by the nearest hit
    .say = Pixel ({$x}, {$y}) is done. Boxes tested: {$boxes}. Surfaces tested: {$surfaces}.
bvh-entered = entered
bvh-skipped = skipped
bvh-waiting = on the stack
bvh-stack = Stack, from the top: {$stack}
bvh-box = box {$node}
bvh-slab = {$axis} slab
bvh-intervals = Where the ray is inside each slab
bvh-no-overlap = no overlap: a miss
bvh-no-split = No box is being split. {$device ->
        [touch] The tree is built at the start of the timeline.
       *[mouse] Home goes back to where the tree is built.
    }
panel-boxes = Boxes, from above
panel-hierarchy = Tree
panel-splits = Splits tried
panel-slabs = Slab test
panel-tests = Tests per pixel
control-boxes-slabs = Show the slabs
column-first-side = n₁
column-second-side = n₂
column-cost = cost
column-slab = slab
column-enters = enters at
column-leaves = leaves at
counter-surfaces = Surfaces
counter-boxes = Boxes

## Path tracing

path-pass = for each pass
    .say = Pass {$number} adds one path to every pixel.
    .live = {$number}
path-eye = for each pixel: β ← 1;  L ← 0
    .say = Path {$number} of pixel ({$x}, {$y}) leaves the eye.
    .live = ({$x}, {$y})
path-hit = while β > 0: find the next hit
    .say = The path reaches its next hit ({$surface}) with a throughput of {$throughput}.
    .live = {$surface}
path-miss = if there is none: stop
    .say = The path leaves the scene.
path-emit = L ← L + β·Le, unless counted
    .say = {$gains ->
        [yes] The surface emits light, which adds {$gain}
        *[no] The surface emits light, but the shadow ray from the previous hit has already counted it
        }.
path-lamp = L ← L + β·ρ·D, by a shadow ray
    .say = {$gains ->
        [yes] Direct light from the light source adds {$gain}
        *[no] The point on the light source is hidden or faces away, so it adds nothing
        }.
path-scatter = choose a direction;  β ← β·ρ
    .say = The path {$lobe ->
        [matt] bounces diffusely
        [mirror] is reflected
        [glass] is refracted
        *[none] is absorbed
        }, and its throughput is {$throughput}.
path-roulette = survive with probability p;  β ← β / p
    .say = The probability of survival is {$chance}. The path {$survives ->
        [yes] survives, and its throughput is {$throughput}
        *[no] ends
        }.
path-write = pixel ← the mean of its L
    .say = Path {$number} has gathered {$light}. The mean of pixel ({$x}, {$y}) is now {$gain}.
path-heading = Path {$number} of {$pixel}:  L = {$light}
path-brightness = radiance L
path-each = each path
path-mean = mean so far
path-error = error δ (standard deviation)
path-law = slope −½
path-measured = measured
path-no-noise = All the paths of a pixel have the same radiance here, so there is no noise.
panel-path = One path
panel-incoming = Incoming light
incoming-caption = Li from each direction; the rim is the horizon
incoming-directions = dots: the directions that the pixel's paths take
incoming-not-diffuse = No path makes a diffuse bounce at this pixel. Pick a diffuse surface.
panel-running-mean = A pixel’s mean
panel-noise = Noise
column-bounce = no.
column-throughput = β
column-path-adds = adds
control-path-number = Path
counter-paths = Paths
counter-bounces = Bounces
