## Model and image files

file-lfs-pointer = this is a Git LFS pointer, not the file itself; run "git lfs pull", or download the file again
file-damaged = the file is damaged: {$cause}
file-cut-short = the file contains less data than it declares; it may have been cut short
file-claims-triangles = the file claims {$claimed} triangles but holds only {$held}; it may have been cut short
file-not-an-image = this is not a PNG, JPEG, TGA, BMP or PPM image
file-image-size = the image is {$width} × {$height}; each side must be from 1 to {$limit}
file-numbers = expected {$count ->
        [one] a number
        *[other] {$count} numbers
        }, but found "{$found}"
file-coordinate = a coordinate is not a number between −{$limit} and {$limit}
file-too-many-vertices = the model has more than the limit of {$limit} vertices
file-no-such-vertex = a face refers to vertex {$index}, which is not among the {$count} given
file-no-model = there are no vertices or faces; the file is empty, or its extension does not match its format
file-no-faces = there are {$count} vertices but no faces; points and lines cannot be drawn
file-thin-face = points, lines and faces with fewer than 3 vertices are left out
file-free-form = free-form curves and surfaces are left out; export them as polygons
file-bad-normal = a normal is missing or not valid; faces that use it are shaded flat
file-bad-coords = texture coordinates are missing or not valid; (0, 0) is used instead
file-missing-library = the material file "{$name}" was not found; put it beside the model
file-missing-material = the material "{$name}" is not defined; the default one is used
file-missing-texture = the texture "{$name}" was not found; put it beside the model
file-missing-buffer = the buffer "{$name}" was not found; put it beside the model
file-not-ply = this is not a PLY file: it needs a header with a format line and end_header
file-ply-header = the header has a line that cannot be read: "{$found}"
file-ply-item = expected {$expected}, but found "{$found}"
file-not-gltf = this is not glTF 2.0: {$cause}
file-gltf-index = the file refers to {$kind} {$index}, which does not exist
file-compressed = the meshes are compressed with {$name}, which cannot be read; export them without compression

## Checking a student's buffer

check-size = this is {$found} pixels, but the setup's picture is {$expected}; render at that size, or change image.size
check-channels = this file has {$found} numbers for each pixel, but that buffer needs {$expected}
check-uv-picture = texture coordinates can be checked only as numbers, in .npy or .csv
check-array-header = this is not a NumPy array of version 1, 2 or 3, or its header is damaged
check-array-shape = the array's shape is {$found}; expected [height, width] or [height, width, channels]
check-array-type = the array's type is {$found}; expected integers, float32 or float64
check-table-shape = there are {$rows} rows of {$columns} numbers, but the setup's picture is {$width} × {$height}; write a line for each row of it, or for each pixel
check-row-length = this row has {$found} numbers, but those above have {$expected}
check-not-a-number = "{$found}" is not a number
check-buffer-color = colour buffer
check-buffer-depth = depth buffer
check-buffer-id = id buffer
check-buffer-uv = texture coordinates
check-match = ✓ {$file} matches our {$buffer}.
check-forgiven = {$shown} {$count ->
        [one] pixel on an edge differs
        *[other] pixels on edges differ
        }, which a different fill rule would explain.
check-differs = ✗ {$file} differs from our {$buffer} at {$wrong} of {$all} pixels.
check-cause = → {$name}. {$symptom} {$cure}
check-alternative = Another possible cause: {$name}.
check-yours = Yours
check-ours = Ours
check-difference = Difference
check-key-wrong = wrong
check-key-forgiven = on an edge, ignored
check-table-pixels = the columns for x and y must name each pixel once, counting from 0, and have 1 to 4 numbers beside them
check-one-difference = -o takes a .csv for the marks, or a .png for the difference picture of one file
check-empty = the file is empty: your program opened it, but wrote nothing or did not close it
check-nan = pixel ({$x}, {$y}) is NaN; look for a division by zero, or the root or power of a negative number
check-ppm-header = the header should be P3 or P6, the width, the height and the greatest level, such as "P3 640 480 255"
check-ppm-sample = pixel ({$x}, {$y}) has "{$found}", but a level is a whole number from 0 to {$top}; clamp colours before writing them, and look for NaN
check-ppm-count = the header calls for {$expected} samples, but {$found} follow it
check-ppm-text-mode = this binary file was written in text mode, which put a byte 13 before every byte 10; open it with "wb" or std::ios::binary
check-ppm-redirected = this binary file went through a shell's > and was turned into text; have your program write the file itself
check-watching = Watching for changes. Press Ctrl+C to stop.
check-ours-changed = Ours, with the changes found
check-blank = Your picture is blank: every pixel is {$value}. Check that something is drawn, and that the camera points at it.
check-guess-all = A guess: we get your result too with {$causes ->
        [one] this change
        *[other] these changes
        }.
check-guess-most = A guess: we get your result too, except at {$left} of the pixels, with {$causes ->
        [one] this change
        *[other] these changes
        }.
check-first = {$allowed ->
        [0] The first wrong pixel is ({$x}, {$y}): yours is {$theirs}, ours {$ours}.
        *[other] Of what is left, the first pixel is ({$x}, {$y}): yours is {$theirs}, where we then have {$ours}.
        }
check-fov = → It is as if the field of view were {$theirs}°, not {$ours}°.
check-stretch = → It is as if our picture were {$x} times as wide and {$y} times as tall.
check-shift = → It is as if our picture were moved {$x} pixels {$across} and {$y} {$along}.
check-term = {$term ->
        [ambient] the ambient term
        [diffuse] the diffuse term
        [specular] the specular term
        [reflected] reflected light
        [transmitted] transmitted light
        *[light] light {$light}
        }
check-missing = → It is as if {$term} were left out.
check-strength = → It is as if {$term} were {$times} times as strong.
check-background = → It is as if the background were {$color}.
check-exposure = → It is as if every colour were {$times} times as bright before it is encoded.
check-gamma = → It is as if colours were encoded with a gamma of {$gamma}. If your course does so, set conventions.gamma = {$gamma}.
check-curve = → Your levels are ours passed through one curve: 64 becomes {$dark}, 128 becomes {$middle} and 192 becomes {$light}. Check how you encode colours for output.
check-symptom = → {$name}: {$shown} {$count ->
        [one] pixel, {""}
        *[other] pixels, mostly {""}
        }{$object ->
        [0] on the background
        *[other] on object {$object}
        } around ({$x}, {$y}){$way ->
        [brighter] , brighter than ours
        [darker] , darker than ours
        *[other] {""}
        }. {$advice}
symptom-view = The view
    .advice = Check the camera, the projection, and how you turn a pixel into a ray.
symptom-tone = Tone
    .advice = Check how you encode colours for output.
symptom-edges = Edges
    .advice = These pixels lie along outlines. Check where spans start and end, how vertices are rounded, and where each pixel is sampled.
symptom-visibility = Visibility
    .advice = These pixels show the wrong surface, or the background. Check the depth test or the choice of the nearest intersection, the clipping, and which surfaces you skip.
symptom-shadows = Shadows
    .advice = A light source is counted where it should be blocked, or left out where it should not be. Check the origin, the direction and the length of your shadow rays.
symptom-highlights = Highlights
    .advice = The difference is in the specular term. Check R or H, V and the specular exponent, and that every vector has unit length.
symptom-reflections = Reflections
    .advice = The difference is in what mirrors and glass show. Check the reflected and refracted directions, the origins of those rays, and kr and kt.
symptom-texture = Texture
    .advice = These pixels use the wrong texels. Check how (s, t) is interpolated, the order of the image’s rows, and the wrap mode and filter.
symptom-lighting = Lighting
    .advice = The difference is in the ambient or diffuse term. Check the lengths and signs of N and L, and how you sum over the light sources.
file-unread = these features are not supported, and have no effect on the picture: {$names}
file-required-extension = the file needs the extension {$name}, which is not supported, so it may look wrong
file-sharp-edges = the soft edges of a cut-out are shown sharp
file-opacity-steps = an opacity that changes gradually is shown in {$count} steps
file-coarse-cut-out = the cut-outs are too intricate to follow every texel, so their outlines are coarser than their images
file-cannot-cut-out = a texture’s transparency is ignored on a sphere, and with generated coordinates
file-not-see-through = this algorithm does not show the objects behind a transparent surface; ray tracing does
file-invisible-material = a material with "d 0" or "Tr 1" would be invisible, so it is shown opaque
file-single-sided = the faces are single-sided, but their backs are drawn too, unless back-face culling is on
file-unused-colors = the vertex colours are not used where a material has a colour or texture of its own
file-bad-colors = the vertex colours cannot be read, and are left out
file-sideways-normals = some faces have normals that lie in their own plane; they are shown flat
file-namesake = the model names no material, so {$name} from the same folder is used
