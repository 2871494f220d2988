/* Two panels look down on the camera: one at the four sectors above the y boundary, one at the four below. */
#include "picture.h"

#include "../example.h"

#include <math.h>

enum { PANEL = 460, GAP = 20, TOP = 44, WIDTH = 2 * PANEL + 3 * GAP, HEIGHT = TOP + PANEL + 50 };
enum { HALF = PANEL / 2, UPPER_SECTORS = 0x55, SECTOR_LEFT = 4, SECTOR_AHEAD = 2 };

static const float pixels_per_unit = 2.4F;
static const char *const sector_colors[8] = {"#5aa9ff", "#ff9f5a", "#4fd6a8", "#7c8cff",
                                             "#c58cff", "#9bd45a", "#f0c75a", "#4fd0e6"};

typedef struct point {
    float x, y;
} point;

typedef struct svg_canvas {
    FILE *file;
    const asteroid_field *field;
    bp_octgrid *grid;
    bp_pairs *pairs;
    float view[16];
    uint32_t lower; /* which panel: 1 below the y boundary, as in a sector's number */
} svg_canvas;

/* Pixels from the camera, which looks up the page. */
static point project(const svg_canvas *canvas, float x, float z) {
    const float *view = canvas->view; /* the camera is level, so height plays no part */
    return (point){pixels_per_unit * (view[0] * x + view[8] * z + view[12]),
                   pixels_per_unit * (view[2] * x + view[10] * z + view[14])};
}

static bool near_panel(point at) { return fmaxf(fabsf(at.x), fabsf(at.y)) < HALF + GAP; }

static uint32_t sectors_in_panel(const svg_canvas *canvas, uint32_t id) {
    return bp_octgrid_box_sectors(canvas->grid, id) & (uint32_t)UPPER_SECTORS << canvas->lower;
}

static void draw_body(const svg_canvas *canvas, uint32_t id) {
    const float *center = canvas->field->spheres[id].center;
    const point at = project(canvas, center[0], center[2]);
    const uint32_t here = sectors_in_panel(canvas, id);
    if (here == 0 || !near_panel(at)) return;

    const uint32_t everywhere = bp_octgrid_box_sectors(canvas->grid, id);
    const uint32_t sector = (bp_octgrid_sector(canvas->grid, center) & ~1U) | canvas->lower;
    const char *shared = everywhere & (everywhere - 1) ? " shared" : "";
    const body *self = &canvas->field->bodies[id];
    const uint64_t category = canvas->field->filters[id].category;
    if (category == PROJECTILE) {
        fprintf(canvas->file, "<circle class='shot' cx='%.1f' cy='%.1f' r='1.6'/>\n", at.x, at.y);
        return;
    }

    const bp_aabb *box = &canvas->field->boxes[id];
    fprintf(canvas->file, "<polygon class='s%u%s' points='", (unsigned)sector, shared);
    for (int corner = 0; corner < 4; corner++) {
        const point p = project(canvas, (corner == 1 || corner == 2 ? box->max : box->min)[0],
                                (corner >= 2 ? box->max : box->min)[2]);
        fprintf(canvas->file, "%.1f,%.1f%s", p.x, p.y, corner < 3 ? " " : "'/>\n");
    }
    if (category != SHIP) return;
    const point ahead = project(canvas, center[0] + self->velocity[0], center[2] + self->velocity[2]);
    fprintf(canvas->file, "<use href='#ship' transform='translate(%.1f %.1f) rotate(%.0f)'/>\n", at.x, at.y,
            atan2f(ahead.y - at.y, ahead.x - at.x) * 57.3F);
}

/* A dot at the middle of the overlap. */
static void draw_pair(const svg_canvas *canvas, bp_pair pair) {
    const bp_aabb *a = &canvas->field->boxes[pair.a];
    const bp_aabb *b = &canvas->field->boxes[pair.b];
    float middle[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = (fmaxf(a->min[axis], b->min[axis]) + fminf(a->max[axis], b->max[axis])) / 2;
    const point at = project(canvas, middle[0], middle[2]);
    if ((bp_octgrid_sector(canvas->grid, middle) & 1) == canvas->lower && near_panel(at))
        fprintf(canvas->file, "<use href='#pair' x='%.1f' y='%.1f'/>\n", at.x, at.y);
}

static void draw_sector_tints(const svg_canvas *canvas, point cross) {
    for (uint32_t sector = canvas->lower; sector < 8; sector += 2)
        fprintf(canvas->file, "<path d='M%.0f %.0fH%dV%dH%.0fz' fill='%s' opacity='.09'/>\n", cross.x, cross.y,
                sector & SECTOR_LEFT ? -HALF : HALF, sector & SECTOR_AHEAD ? -HALF : HALF, cross.x,
                sector_colors[sector]);
}

static void draw_sector_labels(const svg_canvas *canvas) {
    for (uint32_t sector = canvas->lower; sector < 8; sector += 2)
        fprintf(canvas->file,
                "<g transform='translate(%d %d)'><rect x='-36' y='-12' width='72' height='24' rx='12' fill='#0d1220' "
                "stroke='%s'/><text y='4.5' text-anchor='middle' style='fill:%s'>sector %u</text></g>\n",
                sector & SECTOR_LEFT ? 44 - HALF : HALF - 44, sector & SECTOR_AHEAD ? 20 - HALF : HALF - 20,
                sector_colors[sector], sector_colors[sector], (unsigned)sector);
}

static void draw_panel(const svg_canvas *canvas) {
    FILE *file = canvas->file;
    float boundaries[3];
    bp_octgrid_boundaries(canvas->grid, boundaries);
    const point cross = {boundaries[0] * pixels_per_unit, boundaries[2] * pixels_per_unit};
    const int left = GAP + (int)canvas->lower * (PANEL + GAP);
    fprintf(file, "<text class='title' x='%d' y='%d'>%s the y boundary, seen from the top</text>\n", left, TOP - 14,
            canvas->lower ? "Below" : "Above");
    fprintf(file, "<g transform='translate(%d %d)' clip-path='url(#panel)'>\n", left + HALF, TOP + HALF);
    draw_sector_tints(canvas, cross);
    for (uint32_t id = 0; id < canvas->field->count; id++) draw_body(canvas, id);
    fprintf(file, "<path class='boundary' d='M%.0f %dV%dM%d %.0fH%d'/>\n", cross.x, -HALF, HALF, -HALF, cross.y, HALF);
    const bp_pair_span pairs = bp_pairs_span(canvas->pairs);
    for (size_t i = 0; i < pairs.count; i++) draw_pair(canvas, pairs.data[i]);
    fputs("<path d='M0 0L-70-110H70z' fill='url(#beam)'/><use href='#camera'/>\n", file);
    draw_sector_labels(canvas);
    fputs("</g>\n", file);
}

static void draw_definitions(FILE *file) {
    fputs("<style>\n"
          "text{font:13px sans-serif;fill:#c5cde0}.title{font-size:15px;font-weight:bold;fill:#eef2fb}\n"
          "polygon{fill-opacity:.4;stroke-width:.8}.shot{fill:#fff}\n"
          ".boundary{fill:none;stroke:#fff;stroke-width:1.4;stroke-dasharray:7 5}\n",
          file);
    for (int sector = 0; sector < 8; sector++)
        fprintf(file, ".s%d{fill:%s;stroke:%s}\n", sector, sector_colors[sector], sector_colors[sector]);
    fputs(".shared{stroke:#fff;stroke-width:1.1}\n</style>\n<defs>\n"
          "<path id='ship' d='M7 0L-5 5L-2 0L-5-5z' fill='#fff'/>\n"
          "<circle id='pair' r='4' fill='#ff3b5c' stroke='#0d1220' stroke-width='1.2'/>\n"
          "<path id='camera' d='M-6 2h12v14h-12zM0 4L-7-6H7z' fill='#fff' stroke='#0d1220'/>\n"
          "<linearGradient id='beam' x2='0' y1='1' y2='0'><stop stop-color='#fff' stop-opacity='.4'/>"
          "<stop offset='1' stop-color='#fff' stop-opacity='0'/></linearGradient>\n",
          file);
    fprintf(file, "<clipPath id='panel'><rect x='%d' y='%d' width='%d' height='%d' rx='6'/></clipPath>\n</defs>\n",
            -HALF, -HALF, PANEL, PANEL);
}

static void draw_legend(FILE *file) {
    static const struct {
        int x;
        const char *symbol, *label;
    } entries[] = {
        {30, "<use href='#pair'/>", "colliding pair"},
        {170, "<polygon class='s0' points='-6,-6 6,-6 6,6 -6,6'/>", "asteroid"},
        {280, "<polygon class='s0 shared' points='-6,-6 6,-6 6,6 -6,6'/>", "in several sectors"},
        {448, "<use href='#ship'/>", "ship"},
        {528, "<circle class='shot' r='1.6'/>", "projectile"},
        {645, "<use href='#camera' y='-5'/>", "camera"},
        {765, "<path class='boundary' d='M-22 0H9'/>", "jittered boundary"},
    };
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
        fprintf(file, "<g transform='translate(%d %d)'>%s<text x='15' y='4.5'>%s</text></g>\n", entries[i].x,
                HEIGHT - 25, entries[i].symbol, entries[i].label);
}

bool draw_picture(const asteroid_field *field, const char *path) {
    svg_canvas canvas = {.file = fopen(path, "w"), .field = field};
    if (!canvas.file) return false;
    check(bp_pairs_create(NULL, &canvas.pairs));
    check(bp_octgrid_create(NULL, &canvas.grid));
    field_aim(field, canvas.grid);
    check(bp_octgrid_find(canvas.grid, field->boxes, field->filters, field->count, canvas.pairs));
    bp_octgrid_view(canvas.grid, canvas.view);

    fprintf(canvas.file, "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'>\n", WIDTH,
            HEIGHT, WIDTH, HEIGHT);
    fputs("<title>An asteroid field in the eight sectors around a camera</title>\n", canvas.file);
    draw_definitions(canvas.file);
    fputs("<rect width='100%' height='100%' rx='10' fill='#0d1220'/>\n", canvas.file);
    for (canvas.lower = 0; canvas.lower <= 1; canvas.lower++) draw_panel(&canvas);
    draw_legend(canvas.file);
    fputs("</svg>\n", canvas.file);

    bp_octgrid_destroy(canvas.grid);
    bp_pairs_destroy(canvas.pairs);
    const bool written = !ferror(canvas.file);
    return fclose(canvas.file) == 0 && written;
}
