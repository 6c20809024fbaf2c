## Radiosity's pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

radiosity-emit = B ← E for every patch
    .say = The scene is divided into {$patches ->
            [1] 1 patch, which starts
           *[other] {$patches} patches, and each starts
        } with only the light that it emits.
radiosity-lights = B ← ρ·(direct light)
    .say = Nothing emits, so the lights take the first shot. The patches reflect {$left} of what arrives.
radiosity-face = draw each face of i's hemicube
    .say = Patch {$i}: the scene is drawn on the hemicube's {$face}. The form factors of the patches seen there add up to {$part}.
    .live = {$face}: {$part}
radiosity-row = Fij ← Σ ΔF of the cells that see j
    .say = Row {$i} of the matrix is known: from {$cells} cells, {$seen ->
            [1] 1 factor that comes
           *[other] {$seen} factors that add up
        } to {$sum}.
    .live = Σ = {$sum}
radiosity-cast = Fij ← fraction of i's rays that hit j
    .say = Row {$i} of the matrix is known: from {$cells ->
            [1] 1 ray
           *[other] {$cells} rays
        }, {$seen ->
            [1] 1 factor that comes
           *[other] {$seen} factors that add up
        } to {$sum}.
    .live = Σ = {$sum}
radiosity-centres = Fij ← Aj·cos θi·cos θj / πr²
    .say = Row {$i} of the matrix is estimated from centre to centre: {$seen ->
            [1] 1 factor that comes
           *[other] {$seen} factors that add up
        } to {$sum}.
    .live = Σ = {$sum}
radiosity-done = done
    .say = {$outcome ->
        [dark] No light reaches the front of any patch. Move a light, or reverse the polygons.
        [slow] The solver stopped with a residual of {$left}, because the surfaces absorb too little. Lower kd.
        [runaway] The solver stopped. The light grows without limit, because the rows sum to more than 1.
        *[solved] Solved: the residual is {$left} of the emitted light, which is below {$goal}.
        }

shoot-repeat = while enough light is unshot
    .say = {$left} of the light is unshot, which is more than {$goal}, so shot {$shot} follows.
    .live = {$left}
shoot-pick = i ← the patch with most ΔB·A
    .say = Shot {$shot}: patch {$i} holds the most unshot light, with ΔB = {$value}.
    .live = i = {$i}
shoot-receive = each j: Bj, ΔBj += ρj·ΔBi·Fij·Ai/Aj
    .say = Patch {$j} receives the fraction F = {$factor} of the light from patch {$i}, and its B and ΔB rise by {$gain}.
    .live = j = {$j}
shoot-spent = ΔBi ← 0
    .say = Shot {$shot}: patch {$i} has lit {$seen ->
            [1] 1 patch
           *[other] {$seen} patches
        }, and {$left} of the light is still unshot.

gather-repeat = while the residual is large
    .say = The residual is {$left}, which is more than {$goal}, so sweep {$sweep} follows.
    .live = {$left}
gather-copy = B′ ← B
    .say = Sweep {$sweep} will read only this copy of the radiosities, so it adds exactly one bounce.
gather-patch = for each patch i
    .say = Sweep {$sweep}: patch {$i} is next, with B = {$value}.
    .live = i = {$i}
gather-lamps = a small source j: Fij ← Fji·Aj/Ai
    .say = Patch {$i}: small light sources cover few cells, so their form factor comes from their own rows by reciprocity. It is {$reciprocal} in place of {$drawn}.
    .live = {$reciprocal}
gather-sum = H ← Σ Fij·Bj
    .say = Patch {$i} gathers H = {$value} from the newest radiosities of all that it sees.
    .live = {$value}
jacobi-sum = H ← Σ Fij·B′j
    .say = Patch {$i} gathers H = {$value} from the last sweep's radiosities of all that it sees.
    .live = {$value}
gather-set = Bi ← Ei + ρi·H
    .say = Sweep {$sweep}: the radiosity of patch {$i} goes from {$old} to {$new}.
gather-sweep = residual ← Σ Ai·|change in Bi|
    .say = Sweep {$sweep} has changed the solution by {$left} of the emitted light.

hemicube-top = top
hemicube-north = first side
hemicube-east = second side
hemicube-south = third side
hemicube-west = fourth side

## Panels

panel-unshot = Unshot light
panel-factor-row = One row, on the scene
panel-bounces = Bounce by bounce
panel-gathered = What lights this patch
panel-hemicube = Hemicube, unfolded
panel-hemicube-standing = Hemicube, in the scene
panel-deltas = Delta form factors
panel-matrix = Form-factor matrix
panel-reciprocity = Reciprocity
panel-balance = Energy balance
panel-residual = Residual
panel-pair = Two patches
panel-pair-terms = Computing the form factor
panel-pair-plot = F against height

control-patch-mesh = Show the patches
control-bounce-alone = Each bounce by itself
control-cells-summed = Cells added, %
control-pair-gap = Height of j
control-pair-shift = Offset of j
control-pair-tilt = Tilt of j
control-pair-side = Side length of j
control-pair-elements = Elements per side

column-patch-j = patch j
column-fij = Fij
column-fji = Fji
column-ai-fij = Ai·Fij
column-aj-fji = Aj·Fji
column-bj = Bj
column-seen-object = from
column-seen-patches = patches
column-sum-fij = Σ Fij
column-of-arriving = of H
column-light = light
column-of-emitted = of that emitted
column-form-factor = form factor
column-factor-value = value

counter-patches = Patches
counter-factor-rows = Rows of F measured
counter-shots = Shots
counter-sweeps = Sweeps
counter-hemicube-cells = Hemicube cells
counter-factor-rays = Form-factor rays

hint-pick-patch = Click a surface in the picture.
unshot-only-shooting = Only the shooting solver keeps unshot light.
unshot-caption = {$gain ->
        [1] {$left} unshot
        *[other] {$left} unshot, shown × {$gain}
        }
factor-row-caption = Row {$i}: Σ F = {$sum}
factor-row-unmeasured = Row {$i} is not measured yet
study-too-large = Running every solver side by side needs at most {$limit} patches.
bounces-up-to = {$count ->
        [0] Emitted light
        [1] 1 bounce: {$share}
        *[other] {$count} bounces: {$share}
        }
bounces-alone = Bounce {$count}: {$share}
bounces-all = All bounces
bounces-rest = All later bounces: {$share}
hemicube-not-used = These form factors are not found by hemicube.
hemicube-total = {$stations ->
        [1] Patch {$i}: {$cells} cells, Σ F = {$sum}
        *[other] The row of patch {$i} is the mean of {$stations} hemicubes. The first: Σ F = {$sum}
        }
hemicube-adds = This cell sees patch {$j}: ΔF = {$delta} brings F({$i}, {$j}) to {$factor}. So far Σ F = {$sum}.
hemicube-loses = This cell sees the front of no patch, so its ΔF = {$delta} goes to none. So far Σ F = {$sum}.
deltas-total = Top {$top} + 4 sides × {$side} = {$all}
matrix-empty = No row has been measured yet.
matrix-sum = {$rows ->
        [1] The one row so far adds up to {$low}.
        *[other] Each of {$rows} rows adds up to {$low}.
        }
matrix-sums = {$rows ->
        [1] The one row that is known sums to {$low}.
       *[other] The sums of {$rows} rows run from {$low} to {$high}.
    }
matrix-from = from patch i
matrix-to = to patch j
room-part =
    .light-source = light source
    .floor = floor
    .ceiling = ceiling
    .left-wall = left wall
    .right-wall = right wall
    .back-wall = back wall
    .front-wall = front wall
    .block = block
    .short-block = short block
    .tall-block = tall block
    .mirror-sphere = mirror sphere
    .glass-sphere = glass sphere
reciprocity-heading = Patch i = {$i}, of area {$area}
balance-absorbed = Absorbed
balance-escaped = Escaped
balance-unshot = Unshot
balance-residual = Residual
balance-total = Total
residual-x = work, in sweeps
residual-y = residual
gathered-back = This is the back of a polygon. Backs absorb all light, so it is black.
gathered-held = Patch {$i}
gathered-pixel = The pixel interpolates H, the arriving light, between patches: {$e} + {$rho} · {$h} = {$color}
gathered-lights = light sources
gathered-object = object {$number}
pair-summed = Fij, sum over {$n}×{$n}
pair-closed-form = Fij, exact formula
pair-contour = Fij, exact integral
pair-back = Fji, exact integral
pair-exact = Fij, exact

## Problems, and the mistake

problem-reflectance = color × kd is {$found}, but radiosity needs a reflectance below 1 in every channel, or the light would never die away; lower kd or the colour
problem-nothing-shines = nothing shines in this scene; give an object an emit above 0, or add a [[light]]
problem-matrix-too-large = gathering keeps the whole matrix, so it takes at most {$limit} patches, not {$found}; use fewer, or solver = "shooting"
mistake-centre-form-factors = Form factors from centre to centre
    .symptom = The room glows where walls join, and is too bright, because the rows of F add up to more than 1.
    .cure = Integrate over patches that are close together, with a hemicube or with many rays.
panel-patches = Patches
column-patch = patch
column-area = A
column-rho = ρ
column-emission = E
column-radiosity = B
column-unshot = ΔB
