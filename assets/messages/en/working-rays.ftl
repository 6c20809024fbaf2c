## What each line means in the working of the exercises on ray tracing and radiosity. See working-raster.ftl for the style.

working-refraction =
    .from = refractive index on the incident side
    .into = refractive index on the other side
    .incidence = angle of incidence
    .reflection = By the law of reflection, the angle of reflection equals the angle of incidence.
    .sine = Solve Snell’s law for the sine of the angle of refraction. The ray comes from the medium with index n₁.
    .refraction = Take the inverse sine to get the angle. A sine above 1 would mean total internal reflection.
working-ray-tree =
    .glass-kr = reflection coefficient of the glass
    .glass-kt = transmission coefficient of the glass
    .mirror-kr = reflection coefficient of the mirror
    .eye = weight of the eye ray
    .least = least weight of a ray that is cast
    .background = background intensity
    .local = local term at the hit of {$ray}
    .on-glass = hits on glass
    .on-mirror = hits on the mirror
    .hits = rays of level {$level} that hit the {$surface}
    .weight = The parent ray {$parent} hits the {$surface}. Multiply its weight by that surface’s reflection coefficient for a reflected ray, or by its transmission coefficient for a transmitted ray.
    .count = Each hit on glass casts two rays, and each hit on the mirror casts one. No other ray has children.
    .count-heavy = Glass can cast two rays, and the mirror one. Compute the weight that each ray would have, and count those that reach the minimum.
    .miss = A ray that hits nothing returns the background intensity.
    .leaf = {$cut ->
        [depth] The tree has reached its last level, so this ray returns only the local term.
        [weight] Any further ray would be below the minimum weight, so this ray returns only the local term.
       *[none] A diffuse surface casts no further rays, so this ray returns only the local term.
    }
    .returns = Multiply the intensity of each child ray by the coefficient of the {$surface} for that ray, and add the local term.{$cut ->
        [weight] {" "}The other child is not cast, because its weight would be below the minimum.
       *[none] {""}
    }
working-radiosity =
    .area = area of the patch
    .reflectance = reflectance of the patch
    .emission = emission of the patch
    .factor = form factor from the matrix
    .start = initial value, equal to the emission
    .reciprocity = By reciprocity, the area times the form factor is the same from patch {$i} to patch {$j} as from patch {$j} to patch {$i}.
    .rest-of-row = Add up the other form factors from patch {$i}.
    .row-sum = The room is closed, so the whole row sums to 1.
    .arriving = To find the light H that arrives at patch {$i}, multiply the radiosity of every other patch by its form factor in row {$i}. The superscript is the sweep. {$solver ->
        [jacobi] The Jacobi method takes every B from the previous sweep.
       *[other] Patches that this sweep has already updated use their new B, and the rest use their old B.
    }
    .gathered = The radiosity of a patch is its emission plus the fraction ρ of the arriving light.
    .power = The unshot power P of a patch is its area times its unshot radiosity. The superscript counts the shots so far.
    .shooter = The patch with the greatest unshot power shoots.
    .spent = The shooting patch sends out all of its unshot radiosity, and receives none of it.
    .received = Patch {$j} adds the light that it reflects from this shot to its unshot radiosity. The form factor is in row {$j}, column {$i}, and the superscript counts the shots.
    .total = Every gain is added to both B and ΔB. So the radiosity of a patch is what it has already shot plus what is still unshot.
