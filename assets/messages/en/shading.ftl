## The pixel inspector

panel-formula = Formula
panel-vectors = Vectors
formula-heading = Pixel ({$x}, {$y})
formula-heading-flat = Pixel ({$x}, {$y}), lit once at the centre of its face
formula-heading-gouraud = Pixel ({$x}, {$y}): Id and Is are interpolated from the vertices
formula-heading-sample = Pixel ({$x}, {$y}): one of its samples
formula-heading-face = The centre of {$polygon}, lit once for all its pixels
formula-heading-corner = A vertex of {$polygon}
formula-mean = The mean of the pixel’s {$count} samples is {$color}
vectors-not-yet = N and V have not been computed yet.
vectors-no-hit = The ray has hit no surface, so there is nothing to light.
picture-paused = Paused: faint parts are not drawn yet.
formula-color = {$heading}  ·  C = {$color}
formula-background = Pixel ({$x}, {$y}) shows no polygon, so there is nothing to light.
formula-no-light = The scene has no light source.
formula-term = {$name}: {$value}
formula-emitted = emitted
formula-ambient = ambient
formula-diffuse = diffuse
formula-specular = specular
formula-surroundings = reflected and transmitted
formula-lobe = diffuse + specular

## The geometry of lighting

panel-dot-product = Dot product
panel-lambert = Lambert’s law
panel-construction = Construction
geometry-not-yet = The vectors of this figure have not been computed yet.
lambert-width = width 1
lambert-footprint = lit width 1 / cos θ = {$width}
lambert-caption = Light per unit area: cos θ = {$fraction}
lambert-behind = The light source is behind the surface.
construction-mirror = a mirror that reflects L to V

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
target-error = The pictures differ by {$error} levels out of 255 (root mean square). A difference below 1.5 counts as a match.
target-matched = ✓ Matched. The target was {$secrets}.

## One row

panel-profile = Intensity along a row
profile-x = x, on row {$y}
profile-intensity = intensity
panel-section = x–z section
section-caption = Row {$y} from above; the viewer is below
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
choice-depths = Depths computed
choice-shadings = Pixels shaded
choice-depth-bytes = Depth memory, bytes
choice-steps = Pseudocode steps

## What light does

panel-fates = Where the light goes
column-fate = light
column-red = red
column-green = green
column-blue = blue
fates-arriving = incident
fates-diffuse = diffuse
fates-specular = specular
fates-transmitted = transmitted
fates-absorbed = absorbed
fates-share = {$name}
    {$percent}%
fates-too-much = More light leaves than arrives, which no real surface can do.
fates-highlight = The specular reflection includes the highlight, with ks = {$ks}.

## The highlight

panel-spread = Spread of the highlight
spread-angle = α, degrees between R and V
spread-share = fraction of the peak
spread-half = half of the peak at {$angle}°
panel-grazing = Specular reflectance
grazing-angle = θ, the angle of incidence, in degrees
grazing-share = fraction reflected
grazing-model = ks, in the Phong model
grazing-real = F, a real surface of refractive index {$ior}
panel-operations = Arithmetic
column-quantity = quantity
column-operations = operations per pixel
operations-once = computed once
operations-total = total

## Gouraud shading

panel-gouraud = The steps of Gouraud shading
gouraud-idle = Choose Gouraud shading, then step to a polygon.
panel-row-normals = Normals along a row
row-normals-caption = Section through row {$y}, with the eye above it
row-normals-none = Gouraud shading uses normals only at the vertices

## Inside shade: the Phong model, a term at a time

phong-heading = shade(P, x, y):
phong-color = C ← colour × texture, G ← gloss
    .say = {$textured ->
        [yes] The surface’s colour, multiplied by its texture, is C = {$color}.
        *[no] The surface’s colour is C = {$color}.
        }{$glossed ->
        [yes] {" "}Its gloss map gives G = {$gloss}.
        *[no] {""}
        }
    .live = C = {$color}
phong-ambient = Iamb ← ka·C·Ia
    .say = The ambient term does not depend on any light source: Iamb = {$ka} × {$color} × {$ia} = {$ambient}.
    .live = {$ambient}
phong-normal = N ← normal, V ← toward the eye
    .say = At the point {$point}, the unit normal is N = {$normal}, and the unit vector toward the eye is V = {$view}.
    .live = N = {$normal}
phong-toward = for each light: L ← toward it
    .say = The unit vector toward light {$light} is L = {$l}, and its intensity here is Il = {$il}.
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
    .say = Reflecting L about N gives the mirror direction R = {$axis}.
    .live = {$axis}
phong-halfway = H ← (L + V) / |L + V|
    .say = The halfway vector, which bisects the angle between L and V, is H = {$axis}.
    .live = {$axis}
phong-r-dot-v = cos α ← max(R·V, 0)
    .say = max(R·V, 0) = {$cosine}. It would be 1 if the eye lay along R.
    .live = {$cosine}
phong-n-dot-h = cos β ← max(N·H, 0)
    .say = max(N·H, 0) = {$cosine}. It would be 1 if H lay along N.
    .live = {$cosine}
phong-specular = Is += Il·ks·(this cosine)ⁿ, if cos θ > 0
    .say = {$shines ->
        [yes] With n = {$n}, light {$light} adds the highlight {$il} × {$ks} × {$cosine}ⁿ = {$specular}.
        *[no] Light {$light} is not in front of the surface, so it adds no highlight.
        }
    .live = {$specular}
phong-terms = return Iamb + Id·C + Is·G
    .say = The terms are added: ambient {$ambient} + diffuse {$diffuse} + specular {$specular}{$others ->
        [yes] {" "}+ emitted, reflected and transmitted {$rest}
        *[no] {""}
        } = {$color}.
    .live = {$color}
