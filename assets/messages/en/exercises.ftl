## Each exercise's title, statement and prompts. All but the titles and the labels are Markdown.
## The hard and exam levels use a message's `-hard` twin if it has one, which names no formula or step.

statement-conventions = {$way ->
        [up] The $y$ axis points up,
       *[down] The $y$ axis points down,
    } {$centre ->
        [whole] and pixel $(x, y)$ has its centre at the point $(x, y)$.
       *[half] and pixel $(x, y)$ has its centre at $(x + 0.5, y + 0.5)$.
    }
statement-fill-rule = {$way ->
        [up] A point exactly on a left or bottom edge is inside, and one on a right or top edge is outside.
       *[down] A point exactly on a left or top edge is inside, and one on a right or bottom edge is outside.
    }

exercise-phong = Evaluate the Phong model
    .statement =
        At a point on a surface, the normal is $N = (0, 0, 1)$. The unit vector toward the light source is $L = {$light}$, and the unit vector toward the eye is $V = {$eye}$.

        The material has $k_a = {$ka}$, $k_d = {$kd}$, $k_s = {$ks}$ and $n = {$n}$. The ambient light has intensity $I_a = {$ia}$, and the light source has intensity $I_l = {$il}$.

        $$I = k_a I_a + I_l k_d (N \cdot L) + I_l k_s (R \cdot V)^n$$
    .unit = Normalise the two directions to get the **unit vectors** $L$ and $V$.
    .mirror = Compute the dot product $N \cdot L$. Then find the three components of the **reflection vector** $R = 2 (N \cdot L) N - L$.
    .terms = Compute $R \cdot V$, and then the **three terms** of the formula. Each term includes an intensity, $I_a$ or $I_l$.
    .sum = Add the three terms to get the intensity $I$.
    .statement-hard =
        At a point on a surface, the normal is $N = (0, 0, 1)$. The light source lies in the direction $l = {$light}$, and the eye lies in the direction $v = {$eye}$.

        The material has $k_a = {$ka}$, $k_d = {$kd}$, $k_s = {$ks}$ and $n = {$n}$. The ambient light has intensity $I_a = {$ia}$, and the light source has intensity $I_l = {$il}$.

        Use the Phong illumination model (not Blinn–Phong), and ignore attenuation.
    .mirror-hard = Find $N \cdot L$ and the unit reflection vector $R$.
    .terms-hard = Find $R \cdot V$, and the ambient, diffuse and specular terms of the intensity.
    .unit-hard = Find the unit vector $L$ toward the light source, and the unit vector $V$ toward the eye.
    .sum-hard = Find the intensity $I$ that reaches the eye.
    .exam = Find the intensity $I$ that reaches the eye.
exercise-gouraud = Apply Gouraud shading to a scan line
    .statement =
        A triangle has the vertices {$vertices}. The intensity is {$first} at P1, {$second} at P2 and {$third} at P3. Apply Gouraud shading to row {$y}.

        {$conventions}
    .cross = The scan line through the pixel centres of row {$y} intersects the left edge at $D$ and the right edge at $E$. Find the $x$ coordinate of each intersection.
    .edges = Interpolate along **each edge** to find the intensities $I_D$ and $I_E$ at the two intersections.
    .span = Interpolate along **the scan line**, between $I_D$ and $I_E$, to find the intensity at the centre of each pixel in the table.
    .edges-hard = Find the intensities $I_D$ and $I_E$ at the two intersections.
    .span-hard = Find the intensity of each pixel in the table.
    .exam = Find the intensity of each pixel in the table.
exercise-zbuffer = Fill a z-buffer
    .paper = For each rectangle in turn, write the value that the depth buffer holds afterward at every pixel that the rectangle covers. Leave the other cells empty.
    .statement =
        The z-buffer algorithm draws these planar rectangles in order. Each vertex is given as $(x, y, z)$, and **a greater z is nearer** to the eye.

        {$vertices}

        {$conventions} {$fill}
    .draw = Draw rectangle **{$polygon}**. For each pixel that it covers, write the value that the depth buffer holds afterward.
    .before = Depth buffer before this step
exercise-edge-table = Build an edge table
    .paper = For each edge, write its bucket and the three fields of its entry. Write a dash for an edge that goes in no bucket.
    .statement =
        Build the edge table of the polygon with vertices {$vertices}.

        The entry for an edge has three fields. $x$ is where the edge intersects its first scan line, $Δx$ is the change in $x$ from one scan line to the next, and ${"y_{\\max}"}$ is the greatest $y$ of the edge.

        {$conventions} {$fill}
    .sort = Each edge goes in the **bucket** of the first row whose scan line it intersects. Give that row for each edge, or a dash if the edge intersects no scan line.
    .fill = Fill in the entry of each edge in **bucket {$y}**. The sign $\wedge$ marks the end of a list.
    .sort-hard = Give the **bucket** of each edge, or a dash if the edge goes in no bucket.
exercise-active-edges = Fill a polygon with an active edge table
    .paper = For each row, write the active edges in order of $x$, and the $x$ of each pixel that is filled.
    .statement =
        Fill the polygon with vertices {$vertices} by the scan-line algorithm. Its edge table is given, where $\wedge$ marks the end of a list.

        {$conventions} {$fill}
    .row = {$level ->
        [hard] Write the active edges of **row {$y}** in order of $x$. Then select or type the pixels that are filled.
       *[easy] Find the $x$ of each active edge in **row {$y}**. Then select or type the pixels that are filled.
    }
    .exam = For each row, give the $x$ coordinates of the pixels that are filled, in a form such as 2–4, 7.
exercise-intervals = Divide a scan line into intervals
    .paper = Divide the row at each edge, and wherever another rectangle comes to the front. From left to right, write the pixels of each interval, the number of polygons that cover it, and the one that is visible.
    .statement =
        Row {$y} has {$width} pixels, starting at $x = 0$. Its scan line passes through these planar rectangles. Each vertex is given as $(x, y, z)$, and **a greater z is nearer** to the eye.

        {$vertices}

        {$conventions} {$fill}
    .cut = Divide row {$y} into intervals at each edge, and wherever another rectangle comes to the front. From left to right, give the **pixels** of each interval, in a form such as 0–3. Include the intervals that no rectangle covers; for those, a dash is also accepted.
    .name = For each interval, give the number of polygons that cover it, and the one that is **visible**. If none covers it, answer 0 and the background.
    .exam = An interval of the row ends at each edge, and wherever another rectangle comes to the front. From left to right, give the pixels of each interval, in a form such as 0–3, and what is visible there. Include the intervals that no rectangle covers.
exercise-refraction = Find the reflected and refracted rays
    .paper = At each intersection, write the angle of reflection and the angle of refraction, or a dash if there is no refracted ray.
    .statement =
        A ray travels through air and strikes glass with a refractive index of {$ior}. Angles are measured from the normal, in degrees.

        Snell’s law relates the angle of incidence $θ_i$ to the angle of refraction $θ_t$:

        $$n_1 \sin θ_i = n_2 \sin θ_t$$
    .aim = Find the angle of reflection and the angle of refraction at **intersection {$hit}**. Type each angle, or aim its ray in the figure. Type a dash if there is no refracted ray.
    .hit = Intersection {$hit}
    .statement-hard = A ray travels through air and strikes a glass prism with a refractive index of {$ior}. Angles are measured from the normal, in degrees.
exercise-ray-tree = Build and evaluate a ray tree
    .paper = Write the weight of each ray and the intensity that it returns.
    .statement =
        The eye ray E is traced into a scene. A ray that hits **glass** casts a reflected ray R with $k_r = {$kr}$ and a transmitted ray T with $k_t = {$kt}$. {$mirrors ->
            [0] The diffuse floor casts no rays.
           *[other] The **mirror** casts only a reflected ray, with $k_r = {$mirror}$, and the diffuse floor casts none.
        } A ray that hits nothing returns the background intensity, {$sky}.

        The tree has at most {$depth} levels. The **weight** of a ray is the fraction of its intensity that reaches the pixel. The table gives the local term ${"I_{\\text{local}}"}$ at each hit.

        $$I = {"I_{\\text{local}}"} + k_r I_r + k_t I_t$$
    .grow = {$kind ->
        [first] The eye ray is level 1 of the tree, and has weight 1. How many rays are cast from the point that it hits?
        [last] Find the **weight** of each ray on level {$level}, by multiplying its parent’s weight by $k_r$ or $k_t$.
       *[between] Find the **weight** of each ray on level {$level}, by multiplying its parent’s weight by $k_r$ or $k_t$. Then count the rays on the next level.
    }
    .count = Number of rays on level {$level}
    .sum = Find the intensity that each ray on level {$level} **returns**. It is the local term, plus $k_r$ or $k_t$ times the intensity that each child ray returns.
    .statement-hard =
        A scene is ray traced with Whitted’s model. The **glass** has $k_r = {$kr}$ and $k_t = {$kt}$, {$mirrors ->
            [0] and the floor is purely diffuse.
           *[other] the **mirror** has $k_r = {$mirror}$, and the floor is purely diffuse.
        } The background intensity is {$sky}, and the table gives the local term at each hit.

        E is the eye ray. Every other ray is named by its path, in which R stands for a reflection and T for a transmission.

        The weight of a ray is the fraction of its intensity that reaches the pixel. E is on level 1 and has weight 1. The tree has at most {$depth} levels, and a ray is not cast if its weight would be less than {$least}.
    .grow-hard = {$kind ->
        [first] How many rays are cast from the point that the eye ray hits?
        [last] Find the **weight** of each ray on level {$level}.
       *[between] Find the **weight** of each ray on level {$level}, and the number of rays on the next level.
    }
    .sum-hard = Find the intensity that each ray on level {$level} **returns**.
    .exam = Find the intensity of the pixel.
    .result-1 = Intensity of the pixel
exercise-form-factors = Complete a form-factor matrix
    .paper = Find the form factor for each empty cell of the matrix.
    .statement =
        Planar patches with the areas $A_i$ enclose a room. The form factor ${"F_{ij}"}$ is the fraction of the light leaving patch $i$ that arrives at patch $j$. Complete the matrix of form factors.

        The room is closed, so each row sums to 1. The form factors also obey **reciprocity**:

        $$A_i {"F_{ij}"} = A_j {"F_{ji}"}$$
    .row = {$laws ->
        [sum] Complete the row of **patch {$i}**, using the fact that it sums to 1.
        [reciprocity] Complete the row of **patch {$i}** by reciprocity.
       *[both] Complete the row of **patch {$i}**. Use reciprocity wherever ${"F_{ji}"}$ is known, and then find the remaining form factor from the sum of the row.
    }
    .statement-hard = Planar patches with the areas $A_i$ enclose a room. Row $i$ of the matrix holds the form factors from patch $i$ to each patch $j$. Complete the matrix.
    .row-hard = Complete the row of **patch {$i}**.
exercise-gathering = Solve for radiosity by gathering
    .paper = Write the radiosity $B$ of each patch after each sweep.
    .statement =
        Each patch of a room has a reflectance $ρ$ and an emission $E$. Start with the radiosities $B = E$, and make two sweeps through the patches in order, updating each by the radiosity equation:

        $$B_i = E_i + ρ_i \sum_j {"F_{ij}"} B_j$$

        {$solver ->
            [jacobi] Use the **Jacobi** method, in which every $B_j$ is taken from the previous sweep.
           *[other] Use the **Gauss–Seidel** method, in which every $B_j$ has its most recent value.
        }
    .sweep = Find the radiosity $B$ of each patch after **sweep {$sweep}**.
    .statement-hard =
        Each patch of a room has a reflectance $ρ$ and an emission $E$. Row $i$ of the matrix holds the form factors from patch $i$.

        Solve for the radiosities $B$ by the **Gauss–Seidel** method. Start with $B = E$, and make two sweeps through the patches in order.
    .exam = Find the radiosity $B$ of each patch after the second sweep.
exercise-shooting = Solve for radiosity by shooting
    .paper = For each shot, write which patch shoots, and the $ΔB$ of each patch afterward. Then write the final $B$ of each patch.
    .statement =
        Each patch of a room has an area $A$, a reflectance $ρ$ and an emission $E$. Its radiosity $B$ and its unshot radiosity $ΔB$ both start at $E$.

        In each of three shots, the patch $i$ with the greatest **unshot power** $A_i \, ΔB_i$ shoots all of it. Every other patch $j$ adds this amount to both its $B$ and its $ΔB$:

        $$ρ_j \, {"F_{ji}"} \, ΔB_i$$
    .shooter = Shooting patch
    .shot = shot {$shot}
    .pick = Which patch shoots in **shot {$shot}**?
    .shoot = Patch {$i} shoots. Find the **unshot radiosity** $ΔB$ of each patch afterward.
    .total = Find the **radiosity** $B$ of each patch after the three shots.
    .statement-hard =
        Each patch of a room has an area $A$, a reflectance $ρ$ and an emission $E$. Row $i$ of the matrix holds the form factors from patch $i$.

        Solve for the radiosities $B$ by **progressive refinement**, with no ambient term. $ΔB$ is the unshot radiosity of a patch. In each shot, the patch with the greatest unshot power shoots.
    .exam = Find the radiosity $B$ of each patch after three shots.
exercise-texels = Filter a texture bilinearly
    .statement =
        A texture of $8 \times 8$ texels is sampled with bilinear filtering at $(s, t) = ({$s}, {$t})$. Texel $(0, 0)$ is at the bottom left, and its centre is at $(1/16, 1/16)$.

        {$wrap ->
            [clamp] The wrap mode is **clamp**, so the texels at the border extend outward.
            [mirror] The wrap mode is **mirror**, so the texture is reflected at each border.
           *[repeat] The wrap mode is **repeat**, so the texture is tiled beyond its borders.
        }
    .find = Find the four texels whose centres surround the sample. Give each as **column, row**, after wrapping.
    .weigh = Find the **weight** of each texel in the filtered colour.
    .find-hard = Which four texels does the filter use? Give each as **column, row**, after wrapping.
texels-lower-left = T₀₀ (lower left)
texels-lower-right = T₁₀ (lower right)
texels-upper-left = T₀₁ (upper left)
texels-upper-right = T₁₁ (upper right)
exercise-perspective = Interpolate with perspective correction
    .paper = For each pixel, interpolate $s/w$ and $1/w$ linearly between the ends of the span. Then divide the first by the second to get $s$.
    .statement =
        A span of pixels begins at $x = {$xa}$, where the depth is $w = {$wa}$ and the texture coordinate is $s = {$sa}$. It ends at $x = {$xb}$, where $w = {$wb}$ and $s = {$sb}$.

        {$centre ->
            [whole] Pixel $x$ is sampled at its centre, which is at $x$ itself.
           *[half] Pixel $x$ is sampled at its centre, $x + 0.5$.
        }
    .pixel = For **pixel {$x}**, interpolate $s/w$ and $1/w$ linearly between the ends of the span. Then divide the first by the second to get $s$.
    .paper-hard = For each pixel, find $s/w$, $1/w$ and the perspective-correct $s$.
    .pixel-hard = For **pixel {$x}**, find $s/w$, $1/w$ and the perspective-correct $s$.
    .exam = Find the perspective-correct $s$ at each pixel.
exercise-hyperbolic = Step through hyperbolic interpolation
    .paper = At $x = 0$, divide once to find $u$ and $f$. At each later $x$, add $a - uc$ to $f$. While $f$ is too large, add 1 to $u$ and subtract $cx + d$ from $f$. While $f$ is negative, do the opposite.
    .statement =
        Along a span, pixel $x$ shows texel $u$, which is the integer part of $(ax + b)/(cx + d)$. Here $a = {$a}$, $b = {$b}$, $c = {$c}$ and $d = {$d}$.

        Find $u$ at each pixel with only one division, by keeping the remainder $f$ in the range $0 \le f < cx + d$.

        $$f = ax + b - u \, (cx + d)$$
    .begin = At $x = 0$, find the denominator $cx + d$. Then **divide** to get the texel $u$ and the remainder $f$.
    .step = Move on to $x = {$x}$, and add $a - uc$ to $f$. While $f$ is too large, add 1 to $u$ and subtract $cx + d$ from $f$. While $f$ is negative, do the opposite.
    .statement-hard =
        Along a span, pixel $x$ shows texel $u$, which is the integer part of $(ax + b)/(cx + d)$. Here $a = {$a}$, $b = {$b}$, $c = {$c}$ and $d = {$d}$. The remainder of that division is $f$, so $0 \le f < cx + d$.

        Step along the span, dividing only at the first pixel.
    .paper-hard = Find $cx + d$, $u$ and $f$ at each $x$.
    .begin-hard = Find $cx + d$, $u$ and $f$ at $x = 0$.
    .step-hard = Find $cx + d$, $u$ and $f$ at $x = {$x}$.
    .exam = Find $u$ and $f$ at each $x$.
exercise-projector = Find projective texture coordinates
    .statement = A projector casts a texture, its **slide**, onto a scene. The matrix $M$ takes world coordinates to the homogeneous texture coordinates $(s, t, r, q)$. Find where the point ${$point}$ falls on the slide, and whether the projector lights it.
    .multiply = Write the point in homogeneous coordinates, with 1 as the fourth, and multiply it by $M$. Rows 1, 2 and 4 give $s$, $t$ and $q$. You do not need $r$.
    .divide = **Divide** $s$ and $t$ by $q$. The point is lit if both results are between 0 and 1, and it is in front of the projector, where $q > 0$.
    .lit = Is the point lit?
    .projection = The projection matrix M₂
    .view = The view matrix M₁
    .whole = The matrix M
    .row = row {$row}
    .statement-hard =
        A projector casts a texture, its **slide**, onto a scene. The view matrix $M_1$, followed by the projection matrix $M_2$, takes world coordinates to the homogeneous texture coordinates $(s, t, r, q)$. The slide extends from 0 to 1 along each axis, and $q$ is positive in front of the projector.

        Find where the point ${$point}$ falls on the slide, and whether the projector lights it.
    .multiply-hard = Find the homogeneous coordinates $s$, $t$ and $q$ of the point.
    .divide-hard = Find the point’s two coordinates in the plane of the slide, and decide whether it is lit.
    .exam = Find the point’s two coordinates in the plane of the slide, even if they are outside the slide, and decide whether it is lit.
    .result-1 = Horizontal coordinate
    .result-2 = Vertical coordinate
    .result-3 = Is the point lit?
exercise-cube-map = Look up a cube map
    .statement = A cube map is looked up with the direction $(s, t, p) = {$direction}$. Find the point at which this direction intersects the cube. For each face, the table gives the component that runs across it and the component that runs down it.
    .face = The component with the greatest absolute value chooses the **face**. Give the face, and that absolute value $m$.
    .place = Find the two **coordinates** on that face. Divide each of the table’s two components by $m$, and then map the result from $[-1, 1]$ to $[0, 1]$.
    .face-hard = Which **face** does the direction intersect? Also give $m$, the absolute value of its component along the axis of that face.
    .place-hard = Find the two **coordinates** of the intersection on that face. Each runs from 0 to 1.
    .exam = Give the face, and the two coordinates of the intersection on it. Each runs from 0 to 1.
exercise-bresenham = Draw a line by Bresenham’s algorithm
    .statement = Use Bresenham’s algorithm to draw the line from ${$start}$ to ${$end}$. The line extends $Δx$ pixels along $x$, and $Δy$ pixels along $y$. At each step $k$, the sign of the **decision variable** $d$ chooses the next pixel.
    .begin = Find the initial value of the decision variable, $d = 2Δy - Δx$.
    .walk = Each step adds 1 to $x$. If $d < 0$, keep $y$ and add $2Δy$ to $d$. Otherwise, add 1 to $y$ and add $2Δy - 2Δx$ to $d$. Complete the table.
    .statement-hard =
        Use Bresenham’s algorithm to draw the line from ${$start}$ to ${$end}$. If the line passes exactly midway between two candidate pixels, choose the diagonal step.

        The decision variable $d$ is the signed distance from the midpoint of the next two candidates to the line, measured along the minor axis. It is positive on the side of the diagonal step, and is scaled by twice the line’s extent along the major axis.
    .statement-exam = Use Bresenham’s algorithm to draw the line from ${$start}$ to ${$end}$. If the line passes exactly midway between two candidate pixels, choose the diagonal step.
    .begin-hard = Find the initial value of $d$.
    .walk-hard = Find each of the remaining pixels, and the value of $d$ there.
    .exam = Complete the list of the line’s pixels.
exercise-clipping = Clip a line by Liang–Barsky
    .statement = Use the Liang–Barsky algorithm to clip the line segment from $P_1 = {$start}$ to $P_2 = {$end}$. The window has opposite corners at $(0, 0)$ and ${$corner}$. The point $P(t)$ moves along the segment from $P_1$ at $t = 0$ to $P_2$ at $t = 1$.
    .rates = Find $p$ and $q$ for each boundary. For the left, right, bottom and top boundaries, $p$ is $-Δx$, $Δx$, $-Δy$ and $Δy$ respectively. $q$ is the distance from the boundary to $P_1$, and is negative if $P_1$ is outside it.
    .quotients = The line intersects each boundary at $t = q/p$. Find these four values.
    .ends = The line enters the window through the boundaries with $p < 0$. So $t_0$ is the largest $q/p$ among those, or 0 if that is larger. Likewise, $t_1$ is the smallest $q/p$ among the others, or 1 if that is smaller. Find both, and then the endpoints of the visible part as $(x, y)$.
    .statement-exam = Clip the line segment from $P_1 = {$start}$ to $P_2 = {$end}$. The window has opposite corners at $(0, 0)$ and ${$corner}$.
    .rates-hard = $P(t)$ is on the inner side of a boundary when $p \, t \le q$, where $q$ is a signed distance along $x$ or $y$. Find $p$ and $q$ for each boundary.
    .quotients-hard = Find the value of $t$ at which the line intersects each boundary.
    .ends-hard = The visible part runs from $t_0$ to $t_1$. Find both values, and the two endpoints as $(x, y)$.
    .exam = Find the endpoints of the visible part as $(x, y)$. Its start is the one nearer to $P_1$.
    .result-1 = Start of the visible part
    .result-2 = End of the visible part
exercise-transforms = Apply a composite transform
    .statement = The transforms in the table are applied, in order, to a triangle with a vertex at ${$point}$. Rotation and scaling are about the origin, and a positive angle is counter-clockwise.
    .statement-hard = The transforms in the table are applied, in order, to a triangle with a vertex at ${$point}$. Rotation and scaling are about the origin, and a positive angle is counter-clockwise. A shear by $k$ takes $(x, y)$ to $(x + ky, y)$.
    .follow = Give the position of the vertex after each transform, as $(x, y)$.
    .exam = Give the position of the vertex after the last transform, as $(x, y)$.
    .result-1 = Final position
exercise-casteljau = Evaluate a Bézier curve
    .statement = A Bézier curve has the control points {$points}. Use de Casteljau’s algorithm to find the point on the curve at $t = {$t}$. The control points are level 0.
    .level = Find the points of **level {$level}**, each as $(x, y)$. Interpolate between each pair of neighbours on the previous level, giving the first the weight $1 - t$ and the second the weight $t$.
    .statement-exam = A Bézier curve has the control points {$points}. Find the point on the curve at $t = {$t}$.
    .level-hard = Find the points of **level {$level}**, each as $(x, y)$.
    .exam = Give the point as $(x, y)$.
    .result-1 = Point on the curve
exercise-weights = Find barycentric coordinates
    .statement =
        A triangle has the vertices {$vertices}. Find the barycentric coordinates of the point $P$ at the centre of pixel ${$pixel}$.

        {$conventions}
    .functions = Find the three **edge functions** at $P$. $E_i$ is twice the area of the triangle formed by $P$ and the edge opposite vertex $P_i$. It is negative if the line of that edge separates $P$ from $P_i$.
    .divide = Divide each $E_i$ by the sum of all three, to get the **barycentric coordinate** $λ_i$.
    .divide-hard = Find the barycentric coordinates of $P$, where $λ_i$ is the weight of vertex $P_i$.
    .exam = Give the three coordinates, where $λ_i$ is the weight of vertex $P_i$.
exercise-coverage = Antialias a pixel by supersampling
    .statement =
        A triangle has the vertices {$vertices}. Pixel ${$pixel}$ is divided into ${$across} \times {$across}$ equal squares, with one sample at the centre of each.

        {$conventions} {$fill}
    .count = How many of the samples in pixel ${$pixel}$ does the triangle cover?
    .average = The triangle’s linear colour is {$color}, and the background is 0. Average the samples to find the linear colour of the pixel.
    .average-hard = The triangle’s linear colour is {$color}, and the background is 0. All the samples have equal weight. Find the linear colour of the pixel.
    .covered = Samples covered
    .mean = Colour of the pixel
    .exam = The triangle’s linear colour is {$color}, and the background is 0. All the samples have equal weight. Find the linear colour of the pixel.
exercise-shadow-look-up = Filter a shadow map lookup
    .statement = A point is at depth $d = {$depth}$ from the light source, and the shadow bias is {$bias}. The table gives the depths that the shadow map stores in the texels around the point.
    .compare = Subtract the bias from $d$. A texel passes the test if the result is less than or equal to its stored depth. Count the texels that pass, and divide by the number of texels to get the lit fraction $S$.
    .tested = Depth after the bias
    .lit = Texels that pass
    .statement-hard =
        A point is at depth $d = {$depth}$ from the light source, and the shadow bias is {$bias}. The table gives the depths that the shadow map stores in the texels around the point.

        Use percentage-closer filtering with equal weights. Equal depths count as lit.
    .compare-hard = Find the depth that is compared with the shadow map, the number of texels that pass the test, and the fraction $S$ of the light that reaches the point.
    .exam = Find the fraction $S$ of the light that reaches the point.
exercise-tilt = Apply a normal map
    .statement = At a point on a surface, a normal map holds the colour $c = {$texel}$. The tangent there is $T = {$t}$, the bitangent is $B = {$b}$, and the normal is $N = (0, 0, 1)$. The unit vector toward the light source is $L = {$light}$.
    .work = Decode the colour as $n = 2c - 1$, which is the normal in **tangent space**. Normalise $n_x T + n_y B + n_z N$ to get the new normal $N'$. Then compute $N' \cdot L$.
    .statement-hard = At a point on a surface, a normal map holds the colour $c = {$texel}$. The tangent there is $T = {$t}$, the bitangent is $B = {$b}$, and the normal is $N = (0, 0, 1)$. The three channels encode components between −1 and 1 along $T$, $B$ and $N$ respectively. The unit vector toward the light source is $L = {$light}$.
    .work-hard = Find the tangent-space normal $n$ that the colour encodes, the new unit normal $N'$ in world space, and $N' \cdot L$.
    .exam = Find $N' \cdot L$, where $N'$ is the unit normal that the normal map gives.
exercise-slabs = Intersect a ray with a bounding box
    .statement = A ray starts at the origin and points along $v = {$direction}$, a vector of length {$length}. An axis-aligned box has opposite corners at ${$min}$ and ${$max}$. The parameter $t$ is the **distance** along the ray, and a **slab** is the space between the planes of two opposite faces.
    .each = Normalise $v$ to get the direction $D$, so that the points of the ray are $tD$. For each axis in the table, find the $t$ at which the ray reaches each of the two faces. It enters the slab at the smaller value.
    .all = The ray enters the box at the largest of the entry values, and leaves it at the smallest of the exit values. Find both. If the exit comes before the entry, the ray misses the box.
    .each-hard = For each axis in the table, find the $t$ at which the ray enters the slab and the $t$ at which it leaves.
    .all-hard = Use the slab test to find the $t$ at which the ray enters the box and the $t$ at which it leaves. Give both, even if they show that the ray misses.
    .exam = Use the slab test to find the $t$ at which the ray enters the box and the $t$ at which it leaves. Give both, even if they show that the ray misses.
exercise-path-tracing = Follow a path and estimate a pixel
    .statement = A path leaves the eye with throughput $\beta = 1$, and hits four diffuse surfaces in turn. The table gives the reflectance $\rho$ and the emitted radiance $L_e$ of each. Directions are cosine-weighted, the light sources are not sampled, and the path ends at the fourth hit. The pixel has three other paths, whose radiances are {$a}, {$b} and {$c}.
    .statement-hard = A path leaves the eye and hits four diffuse surfaces in turn, none of which emits. The table gives the reflectance $\rho$ of each, and the direct light $D$ that its shadow ray finds, which is irradiance divided by $\pi$. Directions are cosine-weighted. From the third bounce on, the path plays Russian roulette, with its throughput after the bounce as the probability of survival. It survives once, and then ends. The pixel has three other paths, whose radiances are {$a}, {$b} and {$c}.
    .throughputs = Find the throughput $\beta$ with which the path arrives at each hit. Each bounce multiplies $\beta$ by the reflectance of the surface that the path leaves.
    .throughputs-hard = Find the throughput $\beta$ with which the path arrives at each hit, and the probability $p$ with which it survives the third bounce.
    .contributions = Each hit adds its emitted radiance times the throughput on arrival, $\beta L_e$. Find what each hit adds.
    .contributions-hard = Find the radiance that each hit adds to the path.
    .totals = Add the four contributions to get the radiance $L$ of this path. The pixel is the mean of its four paths.
    .totals-hard = Find the radiance $L$ of this path, and the value of the pixel.
    .exam = Find the value of the pixel.
    .eye = eye
    .surface = {$k}: {$name}
    .throughput = Throughput at hit {$k}
    .contribution = Contribution of hit {$k}
    .probability = Probability of survival p
    .radiance = Radiance L of the path

## The headings of tables, and the names of blanks

column-value = value
column-bucket = bucket
column-from = n₁
column-into = n₂
column-incidence = incidence
column-reflection = reflection
column-refraction = refraction
column-neighbour = position
column-after-sweep = B, sweep {$sweep}
column-after-shot = ΔB, shot {$shot}
practice-row = {$heading} {$name}
label-x-of = x of intersection {$point}
label-intensity-at = Intensity at {$point}
label-intensity-of = Intensity of pixel {$pixel}
label-after-polygon = Pixel {$pixel} after {$polygon}
label-bucket = Bucket of edge {$edge}
label-of-edge = {$quantity} of edge {$edge}
label-active-edge = {$quantity} of active edge {$place} in row {$y}
label-row-pixels = Pixels of row {$y}
label-in-interval = Interval {$interval}: {$quantity}
label-reflection = Angle of reflection at intersection {$hit}
label-refraction = Angle of refraction at intersection {$hit}
label-ray-weight = Weight of ray {$ray}
label-ray-returns = Intensity of ray {$ray}
label-form-factor = F({$i}, {$j})
label-after-sweep = B of patch {$i} after sweep {$sweep}
label-after-shot = ΔB of patch {$i} after shot {$shot}
label-radiosity = Final B of patch {$i}
label-shooter = Shooting patch in shot {$shot}
label-texel-weight = Weight of texel {$texel}
label-at-pixel = {$quantity} at pixel {$x}
label-at-x = {$quantity} at x = {$x}
label-at-step = {$quantity} at k = {$k}
label-of-side = {$quantity} of the {$side} boundary
label-after-transform = Vertex after transform {$number}
label-level-point = Point {$i} of level {$level}
label-tangent-normal = n, in tangent space
label-slab = Entry into the {$axis} slab
    .exit = Exit from the {$axis} slab
label-hit = Hit {$k}
label-pixel-mean = Value of the pixel
column-emitted-radiance = Le
column-direct-light = D
label-box = Entry into the box
    .exit = Exit from the box

## The figures

figure-rulers = The rulers number the pixels. Pixel 3 extends from 3 to 4.
figure-incident-ray = incident ray
figure-reflected-ray = reflected ray
figure-refracted-ray = refracted ray
figure-eye = eye
matrix-axes = F(i, j) is in row i and column j
figure-four-texels = The four texels around the sample
figure-span = The span
figure-pixel = pixel {$x}
figure-hyperbola = The texture coordinate along the span
figure-slide = slide
figure-slide-plane = The plane of the slide
figure-enlarged-pixel = Pixel {$pixel}, enlarged

## The likely cause of a wrong answer. Students' progress stores these ids, and lists the causes without their problems.

slip-sign = The magnitude is right, but the sign is wrong.
slip-lost-minus = The minus sign of one of the given numbers was dropped.
slip-double-negative = A negative number was subtracted as if it were positive. Subtracting a negative number increases the result.
slip-negative-product = The product of two negative numbers was taken as negative, but it is positive.
slip-centre = The pixel centres were placed half a pixel off. In this problem, pixel (x, y) has its centre at (x + {$centre}, y + {$centre}).
slip-not-unit = The vector was not normalised. Divide it by its length.
slip-mirror-once = The factor 2 was left out of the formula for R.
slip-no-power = R·V was not raised to the power n, the specular exponent.
slip-no-lamp = The term was not multiplied by the intensity of the light.
slip-halfway = The highlight was computed from N·H, as in the Blinn–Phong model. The Phong model uses R·V.
slip-light-reversed = L was taken to point from the light source to the surface. It points toward the light source.
slip-weights = The weights t and 1 − t were swapped. The nearer endpoint has the greater weight.
slip-farther-wins = The farther surface was kept. The surface with the greater z is the nearer one.
slip-no-depth-test = The new depth was written without the depth test. The buffer keeps its value if that is nearer.
slip-bucket-at-end = The edge was put in the bucket of the row where it ends, instead of the row where it begins.
slip-horizontal = An edge that intersects no scan line was put in a bucket. Such an edge is left out of the table.
slip-x-at-end = x was taken at the end of the edge, instead of at its first scan line.
slip-slope = The slope was stored instead of its reciprocal. Δx is the change in x divided by the change in y.
slip-slope-sign = Δx has the wrong sign. Subtract the two endpoints in the same order for x and for y.
slip-last-row = The last row of the edge was given. ymax is the greater y of its two endpoints.
slip-not-advanced = Δx was not added to x on moving to this scan line.
slip-advanced-early = Δx was added once too often. An edge that has just become active keeps the x from the edge table.
slip-left-edge = A pixel whose centre is exactly on a left edge was left out. Such a pixel is inside.
slip-fill-rule = One pixel too many was filled at the right end of a span. A centre on the right edge, or beyond it, is outside.
slip-vertex-twice = A vertex that two edges share was counted twice. An edge is removed before the scan line at its ymax is filled.
slip-unsplit = The interval was not divided where two polygons pass through each other.
slip-intersection-pixel = The pixel in which the two polygons intersect was put in the wrong interval. It belongs to the side on which its centre lies.
slip-side = The ray is on the wrong side of the normal.
slip-from-surface = The angle was measured from the surface instead of from the normal.
slip-indices = The two refractive indices were swapped.
slip-indices-no-ray = The two refractive indices were swapped, which gives a sine above 1. A ray that enters a denser medium is always refracted.
slip-no-sines = The ratio of the refractive indices was applied to the angle instead of to its sine.
slip-own-weight = The coefficient of the surface was not multiplied by the weight of the parent ray.
slip-no-local = The local term at the hit was left out.
slip-child-weight = A child ray’s intensity was multiplied by its weight instead of by the surface’s reflection or transmission coefficient.
slip-kr-kt = The reflection and transmission coefficients of the glass were swapped.
slip-symmetric = The matrix was assumed to be symmetric. The form factors between two patches are equal only if their areas are equal.
slip-areas = The ratio of the two areas was inverted.
slip-no-rho = The incoming light was not multiplied by the reflectance ρ.
slip-no-emission = The patch’s own emission was left out.
slip-newest = Values from the current sweep were used, as in the Gauss–Seidel method. The Jacobi method uses only the previous sweep.
slip-oldest = Only values from the previous sweep were used, as in the Jacobi method. Gauss–Seidel uses each new value at once.
slip-transposed = The form factors were read down a column. Patch i gathers light with the form factors in row i.
slip-brightest = The patch with the greatest ΔB was chosen. The choice depends on the unshot power, which is ΔB times the area.
slip-not-spent = The ΔB of the shooting patch was not reset to 0.
slip-wrong-factor = The form factor from the shooting patch was used. The formula needs the form factor from the receiving patch to the shooting one.
slip-not-added = The light received in this shot was not added to the patch’s earlier ΔB.
slip-column-row = The column and the row were swapped.
slip-texel-centre = Half a texel was not subtracted. The value of a texel belongs to its centre.
slip-flipped-t = The rows were counted from the top, but t increases upward.
slip-wrap = A different wrap mode was used from the one in the problem.
slip-fractions-swapped = The horizontal fraction α and the vertical fraction β were swapped.
slip-opposite-texel = The texel was given the weight of the diagonally opposite one. The nearest texel has the greatest weight.
slip-span-centre = The pixel was sampled half a pixel off. In this problem, pixel x is sampled at x + {$centre}.
slip-affine = s was interpolated linearly on the screen, without perspective correction.
slip-linear-w = w was interpolated and then inverted. On the screen 1/w is linear, but w is not.
slip-rounded = The quotient was rounded to the nearest integer, but it must be rounded down.
slip-not-climbed = The remainder f left its range, but u and f were not adjusted.
slip-old-denominator = f was adjusted by the previous pixel’s cx + d instead of this pixel’s.
slip-no-divide = The coordinate was not divided by q.
slip-behind = The sign of q was not checked. A point with a negative q is behind the projector.
slip-signed-major = The components were compared with their signs. The face is chosen by the greatest absolute value.
slip-axis-sign = The component was taken with the opposite sign to the one that the table gives for this face.
slip-not-remapped = The coordinate was left in the range from −1 to 1. Add 1 and halve the result.
slip-not-doubled = A factor 2 was left out. The decision variable uses 2Δx and 2Δy, so that it is always an integer.
slip-tie = The diagonal step was not taken when d was exactly 0. It is taken whenever d ≥ 0.
slip-side-sign = The sign is reversed. A point is on the inner side of a boundary when p·t ≤ q.
slip-clockwise = The rotation was made in the wrong direction.
slip-sample-near-edge = A sample that is close to an edge was put on the wrong side of it. Compare its x with that of the intersection.
slip-pixel-transposed = The two coordinates of the pixel were swapped. The first is its column x, and the second is its row y.
slip-uncovered = The triangle’s colour was given to the samples that it does not cover.
slip-after-gamma = The samples were averaged after gamma correction. Average the linear colours instead.
slip-bias-added = The bias was added to the depth instead of being subtracted.
slip-no-bias = The depth was compared with the shadow map before the bias was subtracted.
slip-shadow-reversed = The comparison was reversed, so the texels that block the light were counted.
slip-shadow-share = The fraction of the light that is blocked was given. S is the fraction that reaches the point.
slip-flipped-green = The green channel was inverted. A value above 0.5 tilts the normal toward B.
slip-tangents-swapped = T and B were swapped. The first component lies along T, and the second along B.
slip-ray-not-unit = The direction of the ray was not normalised, so t is not a distance.
slip-slab-order = The entry and the exit were swapped. The ray enters a slab at the smaller t.
slip-throughput-restarted = Only the last reflectance was used. The throughput is the product of the reflectances of all the bounces so far.
slip-reflectance-ahead = The reflectance of the surface ahead was used. A bounce multiplies β by the reflectance of the surface that the path leaves.
slip-roulette-unweighted = The survivor's throughput was not divided by p, so the light of the paths that end is lost.
slip-roulette-multiplied = The throughput was multiplied by p. A survivor stands for the paths that end, so it is divided by p.
slip-emission-reflected = The emitted light was multiplied by the surface's own reflectance, which applies only to light that arrives there.
slip-direct-not-reflected = The reflectance was left out. Direct light must be reflected by this surface before it travels along the path.
slip-no-throughput = The throughput was left out. Only the fraction β of the light from this hit reaches the eye.
slip-hits-averaged = The contributions were averaged. Those of one path are added, and only whole paths are averaged.
slip-paths-summed = The paths were added but not divided by their number. Each path estimates the whole pixel.
