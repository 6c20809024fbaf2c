# The page that lists, saves, restores and deletes everything that is stored.

your-work = Your work…
    .in-folder = Your work is kept on this computer, in {$folder}. Save it as one file to take it to another computer or to a phone.
    .granted = Your work is kept only in this browser, which has promised not to clear it unless you ask. Save it as one file to take it to another device.
    .refused = Your work is kept only in this browser, which has not promised to keep it. It may be cleared when space runs short, or in Safari after seven days without a visit. Save a copy from time to time.
    .refused-notice = This browser may clear your work if space runs short or you stay away for a week. To save a copy, choose “Your work…” in the menu.
    .save = Save everything as one file…
    .file-name = my work
    .left-out = Something was left out of the saved file: {$cause}
    .restored = The work in the file has been added to the work that was here.
    .progress = Progress and attempts
    .attempts = {$count ->
        [one] 1 attempt
       *[other] {$count} attempts
    }
    .states = {$count ->
        [one] 1 state
       *[other] {$count} states
    }
    .marks = Collected marks
    .hand-ins = {$count ->
        [one] 1 hand-in
       *[other] {$count} hand-ins
    }
    .courses = Courses
    .files = Opened files
    .kilobytes = {$size} KB
    .megabytes = {$size} MB
    .elsewhere = in your own folder · {$size}
    .delete-course = Permanently delete this course, with its images and models?
    .delete-files = Delete the copies that are kept here? Recent states that use them will no longer open.
    .delete-all = Delete everything…
    .delete-all-hint = Use this before you leave a shared computer.
    .delete-all-question = Delete your progress, attempts, name, recent states, marks, courses and opened files from this device? This cannot be undone.
    .delete-all-but-own = Delete your progress, attempts, name, recent states, marks, and the courses and files that pixelstep keeps? This cannot be undone. Courses in your own folders will stay there.
    .deleted = Everything has been deleted. Close any other windows of pixelstep too.
file-restore = Restore from a file…
    .hint = Choose a .pixelstep file that was made by “Save everything as one file”. Its contents are added to your work, and nothing is replaced.
file-kept-as-copy = Another tab changed this course at the same moment, and the two changes could not be combined. Yours is kept as a second course under “Your work…”.
problem-backup-damaged = this is not a file of saved work, or it has been cut short
problem-backup-outside = the file names a place outside its own folder, so nothing has been restored
problem-backup-full = there is no room for it, since the saved file may be at most {$megabytes} MB
problem-not-readable = the browser cannot read this; if it is a folder, choose the files that are in it
