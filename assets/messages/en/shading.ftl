## The pixel inspector

panel-formula = Formula
panel-vectors = Vectors
formula-heading = Pixel ({$x}, {$y})
formula-heading-flat = Pixel ({$x}, {$y}), lit once at the middle of its face
formula-heading-gouraud = Pixel ({$x}, {$y}): Id and Is are interpolated from the corners
formula-heading-sample = Pixel ({$x}, {$y}): one of its samples
formula-heading-face = The middle of {$polygon}, lit once for all its pixels
formula-heading-corner = A corner of {$polygon}
formula-mean = The mean of the pixel’s {$count} samples is {$color}
vectors-not-yet = N and V have not been found yet.
vectors-no-hit = The ray has met no surface, so there is nothing to light.
formula-color = {$heading}  ·  C = {$color}
formula-background = Pixel ({$x}, {$y}) shows no polygon, so there is nothing to light.
formula-no-light = The scene has no light.
formula-term = {$name}: {$value}
formula-emitted = emitted
formula-ambient = ambient
formula-diffuse = diffuse
formula-specular = specular
formula-surroundings = mirrored and transmitted
formula-lobe = diffuse + specular

## The world view

world-eye = eye
world-light = light
world-light-numbered = light {$number}

## Studies

panel-terms = Term by term
terms-ambient = ambient
terms-diffuse = + diffuse
terms-specular = + specular
terms-sum = = sum
panel-grid = Grid of values
control-grid-across = Across
control-grid-down = Down
choice-ka = ka
choice-kd = kd
choice-ks = ks
choice-n = n
panel-target = Match the target
control-target-number = Target number
target-wanted = Target
target-yours = Yours
target-error = Off by {$error} levels of 255 on average. Get below 1.5.
target-matched = ✓ Matched. The target was {$secrets}.

## One row

panel-profile = Intensity along a row
profile-x = x, on row {$y}
profile-intensity = intensity
panel-section = x–z section
section-caption = Row {$y} from above; nearer is lower
panel-hits = The pixel’s ray
column-hit = hit

## Comparing

panel-compare = Compare
panel-costs = Costs
panel-scaling = How cost grows
control-compare-mode = Compare by
control-compare-wipe = Wipe at
choice-side-by-side = Side by side
choice-wipe = Wipe
choice-difference = Difference
compare-nothing = Choose “Pin as A” in Explore, then change anything.
compare-summary = {$count ->
        [0] {$first} and {$second}: no pixel differs
        *[other] {$first} and {$second}: {$count} pixels differ
        }
compare-sides = ← {$first}   ·   {$second} →
compare-levels = {$count ->
            [1] 1 level
           *[other] {$count} levels
        }
control-scaling-against = Against
control-scaling-measure = Count
choice-polygon-count = Polygons
choice-pixel-count = Pixels
choice-depths = Depths worked out
choice-shadings = Pixels shaded
choice-depth-bytes = Depth memory, bytes
choice-steps = Pseudocode steps

## What light does

panel-fates = Where the light goes
column-fate = light
column-red = red
column-green = green
column-blue = blue
fates-arriving = arriving
fates-diffuse = scattered
fates-specular = mirrored
fates-transmitted = transmitted
fates-absorbed = absorbed
fates-share = {$name}
    {$percent}%
fates-too-much = More leaves than arrives: no real surface does that.

## The highlight

panel-spread = Spread of the highlight
spread-angle = α, degrees between V and R
spread-share = share of the peak
panel-grazing = Mirrored share
grazing-angle = θ, degrees between L and N
grazing-share = share mirrored
grazing-model = Phong
grazing-real = Real, index {$ior}
panel-operations = Arithmetic
column-quantity = quantity
column-operations = operations a pixel
operations-once = once a picture
operations-total = in all

## Gouraud shading

panel-gouraud = Gouraud’s stages
gouraud-idle = Choose Gouraud shading, then step to a polygon.

## Inside shade: the Phong model, a term at a time

phong-heading = shade(P, x, y):
phong-color = C ← colour × texel, G ← gloss
    .say = {$textured ->
        [yes] The surface’s colour times its texel is C = {$color}.
        *[no] The surface’s colour is C = {$color}.
        }{$glossed ->
        [yes] {" "}Its gloss map gives G = {$gloss}.
        *[no] {""}
        }
    .live = C = {$color}
phong-ambient = A ← ka·C·Ia
    .say = Ambient light needs no lamp: A = {$ka} × {$color} × {$ia} = {$ambient}.
    .live = {$ambient}
phong-normal = N ← normal, V ← toward the eye
    .say = At the point {$point} the normal is N = {$normal}, and the eye lies along V = {$view}.
    .live = N = {$normal}
phong-toward = for each light: L ← toward it
    .say = Light {$light} lies along L = {$l}, and arrives with Il = {$il}.
    .live = L = {$l}
phong-facing = cos θ ← N·L
    .say = N·L = {$n_dot_l}, so light {$light} is {$side ->
        [front] in front of
        *[behind] not in front of
        } the surface.
    .live = {$n_dot_l}
phong-diffuse = Id += Il·kd·cos θ, if cos θ > 0
    .say = {$side ->
        [front] Light {$light} adds the diffuse light {$il} × {$k} × {$facing} = {$diffuse}.
        [through] Light {$light} shines through from behind, with kdt for kd: {$il} × {$k} × {$facing} = {$diffuse}.
        *[behind] Light {$light} is not in front of the surface, so it adds no diffuse light.
        }
    .live = {$diffuse}
phong-mirror = R ← 2(N·L)N − L
    .say = Mirroring L about N gives R = {$axis}.
    .live = {$axis}
phong-halfway = H ← (L + V) / |L + V|
    .say = Halfway between L and V lies H = {$axis}.
    .live = {$axis}
phong-r-dot-v = cos α ← max(R·V, 0)
    .say = max(R·V, 0) = {$cosine}. It would be 1 if the eye lay along R.
    .live = {$cosine}
phong-n-dot-h = cos β ← max(N·H, 0)
    .say = max(N·H, 0) = {$cosine}. It would be 1 if H lay along N.
    .live = {$cosine}
phong-specular = Is += Il·ks·cosⁿ, if cos θ > 0
    .say = {$shines ->
        [yes] With n = {$n}, light {$light} adds the highlight {$il} × {$ks} × {$cosine}ⁿ = {$specular}.
        *[no] Light {$light} is not in front of the surface, so it adds no highlight.
        }
    .live = {$specular}
phong-terms = return A + Id·C + Is·G
    .say = Ambient {$ambient} + diffuse {$diffuse} + specular {$specular}{$others ->
        [yes] {" "}+ emitted and mirrored {$rest}
        *[no] {""}
        } = {$color}.
    .live = {$color}
