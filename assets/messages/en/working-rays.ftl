## What each line of working means in the exercises on ray tracing and radiosity. A hint shows these too, so none gives
## an answer away.

working-refraction =
    .from = The refractive index of the medium that the ray comes from.
    .into = The refractive index of the medium beyond the surface.
    .incidence = The angle of incidence, measured from the normal.
    .reflection = By the law of reflection, the ray leaves on the other side of the normal, at the angle of incidence.
    .sine = Snell’s law, solved for the sine of the angle of refraction. η₁ is the index of the medium that the ray comes from.
    .refraction = The angle of refraction has that sine. The reflection is total, with no refracted ray, only if the sine is above 1.
working-ray-tree =
    .glass-kr = The glass’s reflection coefficient.
    .glass-kt = The glass’s transmission coefficient.
    .mirror-kr = The mirror’s reflection coefficient.
    .eye = The weight of the eye ray.
    .least = The least weight of a ray that is cast.
    .background = The intensity of the background.
    .local = The local term at the ray’s hit.
    .on-glass = hits on glass
    .on-mirror = hits on the mirror
    .hits = The number of rays on level {$level} that hit the {$surface}.
    .weight = The parent ray {$parent} hits the {$surface}. Multiply its weight by that surface’s coefficient for a reflected (R) or a transmitted (T) ray.
    .count = Each hit on glass casts two rays, and each hit on the mirror casts one. The floor and a miss cast none.
    .count-heavy = Glass can cast two rays, and the mirror one. Find the weight that each would have, and count those that reach the least weight.
    .miss = A ray that hits nothing returns the background.
    .leaf = This hit casts no further ray, so it returns only its local term. The ray’s own weight is not applied here.
    .returns = Add to the local term what each child returns, multiplied by the {$surface}’s coefficient for that child and not by the child’s weight.
working-radiosity =
    .area = The area of patch {$i}.
    .reflectance = The reflectance of patch {$i}.
    .emission = The emission of patch {$i}.
    .factor = The form factor from patch {$i} to patch {$j}, in row {$i} and column {$j}.
    .start = Patch {$i} starts with its emission.
    .reciprocity = By reciprocity, area times form factor is the same from patch {$i} to patch {$j} as it is back. The known factor is in row {$j}, column {$i}.
    .row-sum = The room is closed, so row {$i} sums to 1. Subtract the other factors of that row.
    .arriving = The light that arrives at patch {$i} is each other patch’s B times its factor in row {$i}. {$solver ->
        [jacobi] Jacobi’s method takes every B from the sweep before.
       *[other] Gauss–Seidel takes the new B of each patch that this sweep has already passed.
    }
    .gathered = A patch’s radiosity is its emission plus the share ρ of the light that arrives. The number in brackets counts the sweeps.
    .power = Each patch’s unshot power P is its area times its unshot radiosity. The number in brackets counts the shots so far.
    .shooter = The patch with the greatest unshot power shoots.
    .spent = The shooter sends out all of its unshot radiosity, and receives none of it.
    .received = Patch {$j} keeps its unshot radiosity, and adds what it reflects of the shot. Its factor is in row {$j}, column {$i}. The number in brackets counts the shots.
    .total = Every gain is added to both B and ΔB. So a patch’s B is whatever it has shot, plus what is still unshot.
working-measured-factors = The renderer measures each form factor with a hemicube, so its factors obey reciprocity only approximately. If you step through it, its last digits may differ from those worked here.
