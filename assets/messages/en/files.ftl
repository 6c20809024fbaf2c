## Model and image files

file-lfs-pointer = this is a Git LFS pointer, not the file itself; run "git lfs pull", or download the file again
file-damaged = the file is damaged: {$cause}
file-cut-short = the file holds less than it claims to; it may have been cut short
file-claims-triangles = the file claims {$claimed} triangles but holds only {$held}; it may have been cut short
file-not-an-image = this is not a PNG, JPEG, TGA, BMP or PPM image
file-image-size = the image is {$width} × {$height}; each side must be from 1 to {$limit}
file-numbers = expected {$count ->
        [one] a number
        *[other] {$count} numbers
        }, but found "{$found}"
file-coordinate = a coordinate is not a number between −{$limit} and {$limit}
file-too-many-vertices = more than the limit of {$limit} vertices
file-no-such-vertex = a face names vertex {$index}, which is not among the {$count} given
file-no-model = there are no vertices or faces; the file is empty, or not what its name says
file-no-faces = there are {$count} vertices but no faces; points and lines cannot be drawn
file-thin-face = points, lines and faces with fewer than 3 corners are left out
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
file-gltf-index = the file names {$kind} {$index}, which it does not have
file-compressed = the meshes are compressed with {$name}, which cannot be read; export them without compression

## Checking a student's buffer

check-size = this is {$found} pixels, but the setup's picture is {$expected}; render at that size, or change image.size
check-channels = this has {$found} numbers for each pixel, but that buffer has {$expected}
check-uv-picture = texture coordinates can be checked only as numbers, in .npy or .csv
check-array-shape = the array's shape is {$found}; expected [height, width] or [height, width, channels]
check-array-type = the array's type is {$found}; expected integers, float32 or float64
check-table-shape = there are {$rows} rows of {$columns} numbers, but the setup's picture is {$width} × {$height}; write a line for each row of it, or for each pixel
check-row-length = this row has {$found} numbers, but those above have {$expected}
check-not-a-number = "{$found}" is not a number
check-one-difference = the difference picture is a .png, and is written for one file at a time
check-buffer-color = colour buffer
check-buffer-depth = depth buffer
check-buffer-id = id buffer
check-buffer-uv = texture coordinates
check-match = ✓ {$file} matches our {$buffer}.
check-forgiven = {$shown} {$count ->
        [one] pixel on an edge differs
        *[other] pixels on edges differ
        }, as another fill rule would explain.
check-differs = ✗ {$file} differs from our {$buffer} at {$wrong} of {$all} pixels.
check-first = The first is ({$x}, {$y}): yours is {$theirs}, ours {$ours}.
check-no-guess = None of the mistakes and conventions that we can try fits. Step to that pixel and compare its numbers with yours.
check-guess-all = A guess: we get your result too when we switch on {$causes ->
        [one] this
        *[other] these together
        }.
check-guess-most = A guess: we get your result too, but for {$left} of the pixels, when we switch on {$causes ->
        [one] this
        *[other] these together
        }.
check-cause = → {$name}. {$symptom} {$cure}
check-alternative = This fits too: {$name}.
check-yours = Yours
check-ours = Ours
check-difference = Difference
check-key-wrong = wrong
check-key-forgiven = edge, forgiven
check-table-pixels = the columns for x and y must name each pixel once, counting from 0, and have 1 to 4 numbers beside them
