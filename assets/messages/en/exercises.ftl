## Each exercise's title, statement and prompts. All but the titles are Markdown.
## The hard and exam levels use a message's `-hard` twin if it has one, which names no formula or step.

exercise-phong = Light one point
    .statement =
        A surface has the normal N = (0, 0, 1). The light lies toward {$light}, and the eye toward {$eye}.

        $k_a$ = {$ka}, $k_d$ = {$kd}, $k_s$ = {$ks} and $n$ = {$n}. The ambient light is $I_a$ = {$ia}, and the lamp $I_l$ = {$il}.

        $$I = k_a I_a + I_l \, (k_d \, N \cdot L + k_s (R \cdot V)^n)$$
    .unit = Make **unit vectors** L and V of the two directions. Type three numbers for each.
    .mirror = Find N·L. Then mirror L in the normal: $R = 2 (N \cdot L) N - L$, as three numbers.
    .terms = Find R·V, and then the **three terms**, each with its light.
    .sum = Add the terms up.
    .statement-hard =
        A surface has the normal N = (0, 0, 1). The light lies toward {$light}, and the eye toward {$eye}.

        $k_a$ = {$ka}, $k_d$ = {$kd}, $k_s$ = {$ks} and $n$ = {$n}. The ambient light is $I_a$ = {$ia}, and the lamp $I_l$ = {$il}.

        Use Phong’s own reflection model, not Blinn’s. The light does not fade with distance.
    .mirror-hard = Find N·L, and the unit vector R along which the light is reflected.
    .terms-hard = Find R·V, and the ambient, diffuse and specular parts of the intensity.
    .unit-hard = Find the unit vectors L, toward the light, and V, toward the eye.
    .sum-hard = Find the intensity I that the eye sees.
    .exam = Find the intensity I that the eye sees.
exercise-gouraud = Interpolate an intensity
    .statement =
        A triangle has the corners {$corners}. Their intensities are {$levels}, in that order.

        Shade row {$y} as Gouraud does.

        {$conventions}
    .cross = Where does the scan line of row {$y} cross the left edge (xa) and the right edge (xb)?
    .edges = Interpolate along **each edge**, for the intensities Ia and Ib at those crossings.
    .span = Interpolate along **the span**, from Ia to Ib, at these pixels’ centres.
    .edges-hard = Find the intensities Ia and Ib at those crossings.
    .span-hard = Find the intensity of each of these pixels.
    .exam = Find the intensity of each of these pixels.
exercise-zbuffer = Fill a z-buffer
    .paper = For each rectangle in turn, write what the buffer holds afterward in each pixel that it covers. Leave the other cells empty.
    .statement =
        These flat rectangles are drawn in turn. Corners are (x, y, z), and **the greater z is nearer**.

        {$corners}

        {$conventions}
    .draw = Draw **{$polygon}**. For each pixel that it covers, write what the buffer holds afterward.
    .before = Before
exercise-edge-table = Build the edge table
    .paper = Write each edge’s bucket and its box, or a dash if it goes in no bucket.
    .statement =
        Build the edge table of the polygon {$corners}.

        A box holds x where the edge meets its first scan line, Δx from one row to the next, and the edge’s greatest y.

        {$conventions}
    .sort = Each edge goes in the **bucket** of the first row that it crosses. Type a dash for one that goes in none.
    .fill = Fill in each box of **bucket {$y}**.
    .sort-hard = Which **bucket** does each edge go in? Type a dash for one that goes in none.
exercise-active-edges = Scan with the active edges
    .paper = For each row, write the active edges in order of x, and the x of each pixel that is filled.
    .statement =
        Fill the polygon {$corners}, row by row, from its edge table.

        {$conventions}
    .row = {$level ->
        [hard] Row **{$y}**: write the active edges in order of x, and then click or type the pixels that are filled.
       *[easy] Row **{$y}**: write each active edge’s x, and then click or type the pixels that are filled.
    }
    .exam = For each row, give the x of the pixels that are filled, such as 2–4, 7.
exercise-intervals = Cut a row into intervals
    .paper = Cut the row at each edge, and wherever another rectangle comes to the front. From the left, write each interval’s pixels, how many polygons lie over it, and which is seen.
    .statement =
        Row {$y}, which is {$width} pixels long and begins at x = 0, crosses these flat rectangles. Corners are (x, y, z), and **the greater z is nearer**.

        {$corners}

        {$conventions}
    .cut = Cut row {$y} at each edge, and wherever another rectangle comes to the front. From the left, type each interval’s **pixels**, such as 0–3. An interval that no rectangle covers counts too: give its pixels, or a dash.
    .name = How many polygons lie over each interval, and which one is **seen**? Where there is none, give 0 and the background.
    .exam = An interval of the row ends at each edge, and wherever another rectangle comes to the front. From the left, give each interval’s pixels, such as 0–3, and what is seen there. An interval that no rectangle covers counts too.
exercise-refraction = Aim the reflected and refracted rays
    .paper = At each hit, write the angles of the reflected and the refracted ray, or a dash where there is none.
    .statement =
        A ray in air meets glass whose index is {$ior}. Angles are in degrees from the normal.

        $$\eta_1 \sin\theta_1 = \eta_2 \sin\theta_2$$
    .aim = Hit {$hit}: type each ray’s angle, or **aim** it by a click in the figure. Type a dash if there is no refracted ray.
    .hit = Hit {$hit}
    .statement-hard = A ray in air meets glass whose index is {$ior}. Angles are in degrees from the normal.
exercise-ray-tree = Grow a ray tree, and sum it
    .paper = Write each ray’s weight and what it returns.
    .statement =
        A ray that finds **glass** casts a reflected ray R with $k_r$ = {$kr}, and a transmitted one T with $k_t$ = {$kt}. The **mirror** casts only R, with $k_r$ = {$mirror}, and the diffuse floor casts none. A miss returns {$sky}.

        The tree has at most {$depth} levels. A ray’s **weight** is the share of its intensity that reaches the pixel.

        $$I = I_l + k_r I_r + k_t I_t$$
    .grow = {$kind ->
        [first] The eye’s ray is level 1, and weighs 1. How many rays does its hit cast?
        [last] Level {$level}: a ray’s **weight** is its parent’s, times $k_r$ or $k_t$.
       *[between] Level {$level}: a ray’s **weight** is its parent’s, times $k_r$ or $k_t$. How many rays do these hits cast in all?
    }
    .count = Rays on level {$level}
    .sum = What does each ray of level {$level} **return**: its local term, and what its children bring?
    .statement-hard =
        A scene is ray traced by Whitted’s model. **Glass** has $k_r$ = {$kr} and $k_t$ = {$kt}, the **mirror** has $k_r$ = {$mirror}, and the floor is only diffuse. The background’s intensity is {$sky}.

        E is the eye’s ray, R a reflected ray and T a transmitted one. The table has the local term of each hit.

        The tree has at most {$depth} levels, and a ray that would weigh less than {$least} is not cast. A ray’s weight is the share of its intensity that reaches the pixel. E is level 1, and weighs 1.
    .grow-hard = {$kind ->
        [first] How many rays does the hit of the eye’s ray cast?
        [last] Find the **weight** in the pixel of each ray of level {$level}.
       *[between] Find the **weight** in the pixel of each ray of level {$level}. How many rays do their hits cast in all?
    }
    .sum-hard = What intensity does each ray of level {$level} **return**?
    .exam = Find the intensity of the pixel.
    .result-1 = intensity
exercise-form-factors = Complete the form factors
    .paper = Find the factor for each empty box of the matrix.
    .statement =
        These flat patches close a room, so each row of the matrix sums to 1. Complete it.

        $$A_i F_{"{"}ij{"}"} = A_j F_{"{"}ji{"}"}$$
    .row = Row **{$i}**: use reciprocity where the factor back is known, and the row’s sum for the one that is left.
    .statement-hard = These flat patches close a room. Row i of the matrix holds the form factors from patch i to each patch. Complete it.
    .row-hard = Complete row **{$i}**.
exercise-gathering = Gather light in two sweeps
    .paper = Write each patch’s B after each sweep.
    .statement =
        Start from B = E, and sweep twice through the patches in order.

        {$solver ->
            [jacobi] This is **Jacobi**’s method: a sweep reads only the values of the sweep before.
           *[other] This is **Gauss–Seidel**: each patch reads the newest values that there are.
        }

        $$B_i = E_i + \rho_i \sum_j F_{"{"}ij{"}"} B_j$$
    .sweep = Find each patch’s B after **sweep {$sweep}**.
    .statement-hard = Solve for the radiosities B by the **Gauss–Seidel** method. Start from B = E, and sweep twice through the patches in order. Row i of the matrix holds the form factors from patch i.
    .exam = Find each patch’s B after the second sweep.
exercise-shooting = Shoot light three times
    .paper = Write which patch takes each shot, each patch’s ΔB after it, and each patch’s B at the end.
    .statement =
        Start from B = ΔB = E. Each time, the patch i with the most unshot **power**, A·ΔB, shoots it all. Each other patch j adds this to its B and its ΔB:

        $$\rho_j \, F_{"{"}ji{"}"} \, \Delta B_i$$
    .shooter = shooter
    .pick = Which patch takes **shot {$shot}**?
    .shoot = Patch {$i} shoots. Find each patch’s **ΔB** afterward.
    .total = Find each patch’s **B** after the three shots.
    .statement-hard = Solve for the radiosities B by **progressive refinement**, with no ambient term. ΔB is a patch’s unshot radiosity, and each shot is taken by the patch with the most unshot power. Row i of the matrix holds the form factors from patch i.
    .exam = Find each patch’s B after three shots.
exercise-texels = Find the texels and their weights
    .statement =
        A map of 8 × 8 texels is sampled bilinearly at (s, t) = ({$s}, {$t}). Texel (0, 0) is at the bottom left, with its centre at (1/16, 1/16).

        {$wrap ->
            [clamp] Past its rim, the map is **clamped** to its outer texels.
            [mirror] Past its rim, the map is **mirrored**.
           *[repeat] Past its rim, the map **repeats**.
        }
    .find = Find the four texel centres round the sample. Type each as **column, row**, after wrapping.
    .weigh = Find each texel’s **weight**.
    .find-hard = Which four texels does the sample use? Give each as **column, row**, after wrapping.
texels-lower-left = lower left
texels-lower-right = lower right
texels-upper-left = upper left
texels-upper-right = upper right
exercise-perspective = Interpolate with the divide
    .paper = For each pixel, interpolate s/w and 1/w between the ends, and divide for s.
    .statement =
        A span begins at x = {$xa} with w = {$wa} and s = {$sa}. It ends at x = {$xb} with w = {$wb} and s = {$sb}.

        {$centre ->
            [whole] Pixel x is sampled at x itself.
           *[half] Pixel x is sampled at x + 0.5.
        }
    .pixel = Pixel **{$x}**: interpolate s/w and 1/w between the ends, and divide for s.
    .paper-hard = For each pixel, find s/w, 1/w and the perspective-correct s.
    .pixel-hard = Pixel **{$x}**: find s/w, 1/w and the perspective-correct s.
    .exam = Find the perspective-correct s at each pixel.
exercise-hyperbolic = Walk the hyperbola
    .paper = Divide once at x = 0. At each further x, add $a - uc$ to f; while f is out of its range, move u by one, and correct f by cx + d.
    .statement =
        Along a span, the texel u is the whole part of (ax + b)/(cx + d), with a = {$a}, b = {$b}, c = {$c} and d = {$d}.

        Find it with no division after the first. Keep the remainder f at least 0, and less than cx + d.

        $$f = ax + b - u \, (cx + d)$$
    .begin = At x = 0, **divide** once for the texel u, and find the remainder f.
    .step = At x = {$x}, add $a - uc$ to f. While f is out of its range, move u by one, and correct f by cx + d.
    .statement-hard =
        Along a span, the texel u is the whole part of (ax + b)/(cx + d), with a = {$a}, b = {$b}, c = {$c} and d = {$d}. The remainder of that division is f, which is at least 0 and less than cx + d.

        Walk along the span with no division after the first.
    .paper-hard = At each x, find cx + d, u and f.
    .begin-hard = At x = 0, find cx + d, u and f.
    .step-hard = At x = {$x}, find cx + d, u and f.
    .exam = At each x, find u and f.
exercise-projector = Project a point onto a slide
    .statement = A projector’s matrix M is given. Where on its slide does the point {$point} of the world fall?
    .multiply = Multiply M by the point, with 1 as its fourth number. The result is (s, t, r, q).
    .divide = **Divide** by q. The slide runs from 0 to 1 each way, and lights only what is in front of the projector, where q > 0.
    .lit = Lit?
    .projection = The projection matrix M₂
    .view = The view matrix M₁
    .whole = The matrix M
    .row = row
    .statement-hard = A projector’s matrices are given. $M_1$ and then $M_2$ take the world to the homogeneous coordinates (s, t, r, q) of its slide, which runs from 0 to 1 each way. Where does the point {$point} of the world fall, and does the slide light it? In front of the projector, q is positive.
    .multiply-hard = Find the point’s s, t and q.
    .divide-hard = Find its two coordinates in the slide’s plane, and say whether it is lit.
    .exam = Find its two coordinates in the slide’s plane, even if they are off the slide, and say whether it is lit.
    .result-1 = first coordinate
    .result-2 = second coordinate
    .result-3 = Lit?
exercise-cube-map = Look up a cube map
    .statement = Where does the direction (s, t, p) = {$direction} meet a cube map? The table says which parts run across and down each face.
    .face = Which **face** does it meet? How large is its largest part, m, without the sign?
    .place = Find the **coordinates** on that face: divide each part by m, and map −1…1 to 0…1.
    .face-hard = Which **face** does it meet? Find m, the magnitude of its component along that face’s axis.
    .place-hard = Find the **coordinates** on that face, which run from 0 to 1.
    .exam = Give the face, and the coordinates on it, which run from 0 to 1.

## Why a value may be wrong

slip-sign = The size is right, and the sign is not.
slip-side = The ray is on the wrong side of the normal.
slip-centre = Pixel centres were taken half a pixel off. In this problem, pixel (x, y) has its centre at (x + {$centre}, y + {$centre}).
slip-not-unit = The vector was not divided by its length.
slip-mirror-once = The factor 2 was left out of R.
slip-no-power = R·V was not raised to the power n.
slip-no-lamp = The light’s own intensity was left out of the product.
slip-halfway = This uses N·H, which is Blinn’s. Phong’s model uses R·V.
slip-light-reversed = L was taken from the light to the surface. It points toward the light.
slip-weights = The two ends, or their weights, were swapped. The nearer one counts for more.
slip-farther-wins = The farther surface won. The greater z is nearer.
slip-bucket-at-end = This is the row where the edge ends. Its bucket is where it begins.
slip-horizontal = An edge that crosses no scan line goes in no bucket.
slip-x-at-end = This is x at the edge’s other end.
slip-slope = This is Δy/Δx. The table holds the change in x for each row: Δx/Δy.
slip-last-row = This is the last row that the edge crosses. ymax is the y of its end.
slip-not-advanced = Δx was not added for this row.
slip-advanced-early = Δx was added once too often. A new edge starts at its own x.
slip-fill-rule = The pixel at a span’s right end was filled too. It belongs to the neighbour.
slip-vertex-twice = The shared vertex was counted twice. An edge leaves the table before the row of its ymax.
slip-unsplit = An interval was not cut where two polygons pass through each other.
slip-from-surface = The angle was measured from the surface, and not from the normal.
slip-indices = The two indices were swapped.
slip-no-sines = The indices were applied to the angle, and not to its sine.
slip-own-weight = This is the surface’s own coefficient. It has to be multiplied by the parent’s weight.
slip-no-local = The hit’s local term was left out.
slip-kr-kt = The glass’s two coefficients were swapped.
slip-symmetric = The matrix was taken as symmetric. The two factors are equal only if the areas are.
slip-areas = The ratio of the areas is upside down.
slip-no-rho = What arrives was not multiplied by the reflectance ρ.
slip-no-emission = The patch’s own emission was left out.
slip-newest = This reads values from the same sweep, as Gauss–Seidel does.
slip-oldest = This reads only the sweep before, as Jacobi does.
slip-brightest = You chose the patch with the greatest ΔB. The choice is by ΔB times area.
slip-not-spent = The shooter has nothing left to shoot: its ΔB is 0.
slip-wrong-factor = This uses the factor from the shooter. A patch gains by its own factor to the shooter.
slip-not-added = This is only what the patch gains. It adds to what was unshot before.
slip-column-row = Column and row were swapped.
slip-texel-centre = Half a texel was not taken off. A texel’s value lies at its centre.
slip-flipped-t = Rows were counted from the top. t grows upward.
slip-wrap = The map was wrapped in another way than the one that is given.
slip-affine = s was interpolated on the screen, with no divide.
slip-rounded = The quotient was rounded. The texel is its whole part.
slip-not-climbed = f has left its range, so u has to move, and f with it.
slip-no-divide = The division by q was left out.
slip-behind = q is negative, so the point is behind the projector.
slip-signed-major = The largest part is the largest without its sign.
slip-axis-sign = The part was taken with the wrong sign for this face.
slip-not-remapped = This runs from −1 to 1. Halve it, and add a half.
slip-shadow-reversed = The comparison was reversed, so these are the texels that block the light. One passes if it stores at least d − bias.
slip-old-denominator = f was corrected by the previous pixel’s cx + d. Use this pixel’s.
slip-linear-w = w itself was interpolated, and then inverted. It is 1/w that is linear on the screen.
slip-transposed = The matrix was read down a column. Patch i gathers by the factors along row i.
slip-indices-no-ray = The two indices were swapped, which gives a sine above 1. A ray that enters a denser medium is always refracted.
slip-uncovered = The triangle’s colour was given to the samples that it does not cover.
slip-lost-minus = The first end’s minus sign was lost. Subtracting a negative number adds its size.
slip-tie = The line did not move when d was exactly 0. It moves when d is 0 or more.

column-value = value
column-bucket = bucket
column-from = η₁
column-into = η₂
column-incidence = incident
column-reflection = reflected
column-refraction = refracted
column-neighbour = neighbour
column-after-sweep = B, sweep {$sweep}
column-after-shot = ΔB, shot {$shot}
practice-row = {$heading} {$name}
matrix-axes = F(i, j): i runs down, and j across
label-slab = Entry into the {$axis} slab
    .exit = Exit from the {$axis} slab
label-in-interval = Interval {$interval}: {$quantity}
label-shooter = The shooter of shot {$shot}
label-of-side = {$quantity} of the {$side} side
label-after-transform = The corner after transform {$number}
label-at-step = {$quantity} at k = {$k}
exercise-bresenham = Draw a line
    .statement = A line has the ends {$points}. Draw it by Bresenham’s algorithm. Call its length along the longer axis a, and along the other b.
    .begin = Begin with d = 2b − a.
    .walk = At each step add 2b to d. If d was 0 or more, also move along the shorter axis and take away 2a.
    .statement-hard =
        A line has the ends {$points}. Draw it by Bresenham’s algorithm, from the first end. Where two pixels are equally near, take the one toward the last end.

        The decision variable d is how far the line passes beyond the midpoint of the next two candidates, times twice its length along the longer axis.
    .statement-exam = A line has the ends {$points}. Draw it by Bresenham’s algorithm, from the first end. Where two pixels are equally near, take the one toward the last end.
    .begin-hard = Find the first value of d.
    .walk-hard = Find each further pixel, and d there.
    .exam = Complete the list of its pixels.
exercise-clipping = Clip a line
    .statement = A line has the ends {$points}. Clip it to the window from (0, 0) to {$corner}, by Liang and Barsky’s method.
    .rates = For the left, right, bottom and top sides, p is −Δx, Δx, −Δy and Δy in turn. q is how far the first end is inside that side, and is negative if it is outside.
    .quotients = The line crosses each side at t = q/p. Find these four values.
    .ends = The line enters the window through the sides with p < 0. So t0 is the largest q/p among those sides, or 0 if that is larger. t1 is the smallest q/p among the others, or 1 if that is smaller. Then find the two ends of what is kept, as (x, y).
    .statement-exam = A line has the ends {$points}. Clip it to the window from (0, 0) to {$corner}.
    .rates-hard = The point P(t) runs from the first end at t = 0 to the last at t = 1. It is inside a side where p·t ≤ q, with q a distance in x or y. Find each side’s p and q.
    .quotients-hard = At which t does the line cross each side?
    .ends-hard = The part from t0 to t1 is kept. Find t0 and t1, and its two ends as (x, y).
    .exam = Find the two ends of the part that is kept, as (x, y), in the line’s own direction.
    .result-1 = first end
    .result-2 = last end
exercise-transforms = Follow a corner
    .statement = The corner {$point} goes through these transforms in turn. A positive turn is counter-clockwise about the origin, and a shear by k adds k·y to x.
    .follow = Write where it is after each, as (x, y).
    .exam = Where is it after the last transform? Give it as (x, y).
    .result-1 = corner
exercise-casteljau = Find a point of a curve
    .statement = A Bézier curve has the control points {$points}. Find its point at t = {$t} by de Casteljau’s construction.
    .level = Level {$level}: go t of the way from each point of the level before to the next. Write each as (x, y).
    .statement-exam = A Bézier curve has the control points {$points}. Find its point at t = {$t}.
    .level-hard = Find the points of level {$level}, each as (x, y).
    .exam = Give the point as (x, y).
    .result-1 = point
exercise-weights = Weigh three corners
    .statement = A triangle has the corners {$corners}. {$conventions} The point P is the centre of pixel {$pixel}.
    .functions = P and the side opposite corner Pi make a triangle. Ei is twice its area, and is negative if P and Pi are on different sides of that side’s line.
    .divide = Divide each by their sum.
    .divide-hard = Find the barycentric coordinates of P. λi is the weight of corner Pi.
    .exam = Find the barycentric coordinates of P. λi is the weight of corner Pi.
exercise-coverage = Smooth one pixel
    .statement = A triangle has the corners {$corners}. {$conventions} Pixel {$pixel} is cut into {$across} × {$across} equal squares, with a sample in the middle of each.
    .count = How many of its samples does the triangle cover?
    .average = The triangle’s linear colour is {$color}, and the background’s is 0. What is the pixel’s colour?
    .covered = samples covered
    .mean = colour
    .exam = The triangle’s linear colour is {$color}, and the background’s is 0. All samples count equally. What is the pixel’s linear colour?
exercise-shadow-look-up = Filter a shadow
    .statement = A point is at the depth d = {$depth} from the light, and the bias is {$bias}. The table has the shadow map’s texels round it.
    .compare = A texel lets the light through if d − bias is no more than what it stores. S is the share of them that do.
    .tested = d − bias
    .lit = number of texels that pass
    .statement-hard = A point is at the depth d = {$depth} from the light, and the bias is {$bias}. The table has the shadow map’s texels round it. Use percentage-closer filtering, with equal weights. A tie counts as lit.
    .compare-hard = Find the depth that is tested, how many texels pass, and the share S of the light that reaches the point.
    .exam = Find the share S of the light that reaches the point.
exercise-tilt = Tilt a normal
    .statement = A normal map holds {$texel} at a point where T = {$t}, B = {$b} and N = (0, 0, 1). The light lies toward L = {$light}.
    .work = Double the texel and subtract 1 to get (x, y, z). The new normal N′ is xT + yB + zN, scaled to unit length. Then find N′·L.
    .statement-hard = A normal map holds {$texel} at a point where T = {$t}, B = {$b} and N = (0, 0, 1). Its channels stand for −1 to 1 along T, B and N in turn. The light lies toward L = {$light}.
    .work-hard = Find the vector (x, y, z) that the texel stands for, the new unit normal N′, and N′·L.
    .exam = Find N′·L, where N′ is the unit normal that the map gives.
exercise-slabs = Test a box
    .statement = A ray leaves the origin along the unit vector {$direction} / {$length}. A box reaches from {$min} to {$max}.
    .each = For each axis that the ray moves along, find the t of the box’s two faces, the smaller first.
    .all = The ray enters the box at the last entry, and leaves at the first exit. If it leaves before it enters, it misses.
    .each-hard = For each axis that the ray moves along, find the t at which it enters that slab and the t at which it leaves.
    .all-hard = At which t does the slab test have the ray enter the box, and leave it? Give both, even if they show that it misses.
    .exam = At which t does the slab test have the ray enter the box, and leave it? Give both, even if they show that it misses.
slip-not-doubled = b is doubled, so that the test against the midpoint needs no halves.
slip-side-sign = The sign is the wrong way round: the inside of a side is where p·t ≤ q.
slip-clockwise = That turns the other way. A positive quarter turn takes (x, y) to (−y, x).
slip-after-gamma = That averages after gamma. Average the linear colours.
slip-no-bias = That compares d itself. Take the bias away first.
slip-shadow-share = That is the share that is blocked. S is the share that is lit.
slip-flipped-green = Green is the wrong way round: above ½ it leans toward B.
slip-slab-order = That is where the ray leaves. It enters at the smaller t.
