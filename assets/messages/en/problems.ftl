## What is wrong with a file or a setup

problem-line = {$file}, line {$line}
problem-file-too-large = the file is larger than the limit of {$megabytes} MB
problem-not-a-file = this is not a file
problem-not-dropped = the page has not been given this file; pick or drop it together with the one that names it
problem-cannot-write = cannot be written: {$cause}
problem-extension = the name must end in one of {$known}
problem-empty-setup = the file has no settings; a setup needs at least an [[object]]
problem-lookalike = {$character} must be typed as its plain ASCII form
problem-syntax = {$cause}, in: {$written}
problem-format = this version reads format {$known}, not {$found}; a newer pixelstep may open it
problem-no-such-key = there is no such key; lists count from 0
problem-assignment = expected KEY=VALUE
problem-range = {$found} is not allowed; it must be a number from {$min} to {$max}
problem-too-many = at most {$limit} are allowed
problem-too-many-triangles = more than the limit of {$limit} triangles
problem-too-many-samples = the picture has more than {$limit} samples in all; take fewer for each pixel, or make it smaller
problem-unknown-name = {$found} is not known; expected one of {$known}
problem-unknown-input = no such file or lesson; the lessons are {$known}
problem-eye-at-target = the eye is at the target, so the camera looks nowhere; move one of them
problem-up-along-view = up must not lie along the line from eye to target
problem-zero-vector = a direction cannot be [0, 0, 0]
problem-zero-scale = a scale cannot be 0
problem-far-before-near = far must be greater than near
problem-one-of = needs exactly one of {$keys}
problem-projector-aim = a projector needs a position, and a target that differs from it
problem-corners = a polygon has from 3 to {$limit} corners
problem-one-a-corner = needs a polygon, and one entry for each of its corners
problem-uv-length = each entry has 1 to 4 numbers: s, t, p, q
problem-outside-picture = outside the picture, which is {$width} × {$height} and counts from 0
problem-not-a-lesson = a lesson folder needs a lesson.toml with a [[stop]], and en.md or zh.md
problem-lesson-title = the first line should be the title, after "# "
problem-stop-count = there are {$headings} "## " headings, but lesson.toml has {$stops} stops
problem-unpaired-question = a stop needs both a "?" paragraph here and a question in lesson.toml, or neither
problem-choice-count = the number of "( )" lines here, {$lines}, is not that of the conditions in the question’s choices, {$conditions}
problem-no-answer = this stop’s question needs one of answer, choices and right in lesson.toml
problem-vary = the question does not hold with the values that its vary gives this seed
problem-not-a-stop = this is no stop of a lesson
problem-no-fact = the fact {$key} has no value here
problem-unpaired-if = each "if" needs its "end" in the same paragraph, and "elif", "else" and "end" need an "if"
problem-expression = cannot read "{$source}": {$cause}
problem-expression-name = in "{$source}", {$name} is no function and no fact; a fact’s name has a dot in it
problem-expression-long = an expression may have {$most} characters at most
problem-let-unknown = the words name {$key}, which neither this stop nor the lesson defines
problem-let-endless = {$key} is defined by itself, or by too many others
problem-no-such-stop = the stops of this lesson are 1 to {$count}
problem-pixels-length = each corner is [x, y] or [x, y, z]
problem-pixels-behind = in a perspective view z must be negative, since the eye looks down −z
problem-corner-names = the names must all differ, and have from 1 to 8 characters
corners-not-a-number = “{$found}” is not a number.
corners-length = Corner {$corner} has {$count ->
        [1] 1 number
        *[other] {$count} numbers
    }. It needs x and y, and may have z.
corners-outside = Corner {$corner} is off the picture: x and y go from 0 to {$most}.
problem-not-utf8 = this is not UTF-8 text; open it in an editor and save it as UTF-8
problem-no-such-file = there is no such file
problem-no-such-folder = its folder does not exist
problem-read-only = it is read-only
problem-of-file = {$file}: {$cause}
problem-over-lesson = this name is for a lesson’s stops, which a scene would replace; choose another, or add the scene as a stop
problem-fact-unknown = this stop has no fact {$key}; the nearest is {$nearest}
problem-not-kept = {$cause}. Your work will not be here next time unless you save it to a file
problem-storage = This browser’s storage is full or switched off
problem-no-file-dialog = This system has no file dialog. Type or paste the path.
problem-no-object = the scene has no object to put this image on
problem-lone-companion = this file belongs to a model; open the model with it
