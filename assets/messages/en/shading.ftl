## The pixel inspector

panel-formula = Formula
panel-vectors = Vectors
formula-heading = Pixel ({$x}, {$y})
formula-heading-flat = Pixel ({$x}, {$y}), lit once at the middle of its face
formula-heading-gouraud = Pixel ({$x}, {$y}) is interpolated to {$color}. Below, it is lit on its own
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
compare-levels = {$count} levels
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
