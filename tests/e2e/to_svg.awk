# Turns `tmux capture-pane -e -p -N` into SVG. Run it under LC_ALL=C, with -v columns=N -v rows=N.
BEGIN {
    width = 10; height = 20; margin = 14
    split("000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd d0d0d0 " \
          "666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff", basic, " ")
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'", \
        columns * width + 2 * margin, rows * height + 2 * margin
    print " font-family='DejaVu Sans Mono, monospace' font-size='16.5' text-anchor='middle'>"
    print "<rect width='100%' height='100%' fill='#080808'/>"
    reset()
}

function reset() {
    ink = "#d0d0d0"; paper = "#080808"; bold = dim = underline = reverse = 0
}

function level(step) {
    return step ? 55 + 40 * step : 0
}

function colour(number,    grey) {
    if (number < 16)
        return "#" basic[number + 1]
    grey = 8 + 10 * (number - 232)
    if (number >= 232)
        return sprintf("#%02x%02x%02x", grey, grey, grey)
    number -= 16
    return sprintf("#%02x%02x%02x", level(int(number / 36)), level(int(number / 6) % 6), level(number % 6))
}

function restyle(text,    codes, count, i, code) {
    count = split(text, codes, ";")
    for (i = 1; i <= count; i++) {
        code = codes[i] + 0
        if (code == 0) reset()
        else if (code == 1) bold = 1
        else if (code == 2) dim = 1
        else if (code == 4) underline = 1
        else if (code == 7) reverse = 1
        else if (code == 38) ink = colour(codes[i += 2] + 0)
        else if (code == 48) paper = colour(codes[i += 2] + 0)
        else if (code == 39) ink = "#d0d0d0"
        else if (code == 49) paper = "#080808"
        else if (code >= 90) ink = colour(code - 82)
        else if (code >= 40) paper = colour(code - 40)
        else if (code >= 30) ink = colour(code - 30)
    }
}

function box(x, y, across, down, fill) {
    printf "<rect x='%s' y='%s' width='%s' height='%s' fill='%s' shape-rendering='crispEdges'/>\n", \
        x, y, across, down, fill
}

# Blocks and rules are drawn as a terminal draws them, so that they join up.
function draw(character, cells,    x, y, front) {
    x = margin + column * width; y = margin + (NR - 1) * height
    front = reverse ? paper : ink
    box(x, y, cells * width, height, reverse ? ink : paper)
    column += cells
    if (underline) box(x, y + height - 2, width, 1, front)
    if (character == "█") box(x, y, width, height, front)
    else if (character == "▀") box(x, y, width, height / 2, front)
    else if (character == "▄") box(x, y + height / 2, width, height / 2, front)
    else if (character == "─") box(x, y + height / 2, width, 1, front)
    else if (character == "│") box(x + width / 2 - 1, y, 1, height, front)
    else if (character != " ")
        printf "<text x='%s' y='%s' fill='%s'%s%s>%s</text>\n", x + cells * width / 2, y + 15.5, front, \
            bold ? " font-weight='bold'" : "", dim ? " opacity='.5'" : "", \
            character == "<" ? "&lt;" : character == "&" ? "&amp;" : character
}

{
    column = 0
    for (rest = $0; rest != ""; rest = substr(rest, size + 1)) {
        if (match(rest, /^\033\[[0-9;]*m/)) {
            size = RLENGTH
            restyle(substr(rest, 3, size - 3))
            continue
        }
        lead = substr(rest, 1, 1)
        size = lead < "\200" ? 1 : lead < "\340" ? 2 : lead < "\360" ? 3 : 4
        draw(substr(rest, 1, size), lead >= "\343" ? 2 : 1)
    }
}

END { print "</svg>" }
