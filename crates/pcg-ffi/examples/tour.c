// A tour of the C interface. See docs/c.md to build it.

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pcg.h"

static void expect(PcgStatus wanted, PcgStatus status) {
    if (status != wanted) {
        fprintf(stderr, "status %d in place of %d: %s\n", status, wanted, pcg_last_error());
        exit(EXIT_FAILURE);
    }
    if (status != PCG_STATUS_OK) printf("refused: %s\n", pcg_last_error());
}

static void check(PcgStatus status) { expect(PCG_STATUS_OK, status); }

static void ask(const PcgWorld *world, const char *request) {
    PcgReply reply;
    check(pcg_call(world, request, NULL, &reply));
    printf("%s\n  %.90s... (%zu bytes)\n", request, (const char *)reply.data, reply.size);
    pcg_reply_free(&reply);
}

static void show_stars(const PcgWorld *world) {
    PcgStar stars[100];
    size_t count;
    check(pcg_stars(world, 1, NULL, NULL, stars, 100, &count));
    printf("%zu stars; the first is %.0f K\n", count, stars[0].temperature_k);

    PcgOrigin ship = {{9000, 0, 4000}, 1};
    check(pcg_stars_near(world, ship.position_ly, INFINITY, &ship, NULL, stars, 5, &count));
    for (size_t at = 0; at < count; at++) {
        const float *xyz = stars[at].position;
        printf("star %" PRIu64 " at %.2f, %.2f, %.2f\n", stars[at].id, xyz[0], xyz[1], xyz[2]);
    }
}

static void show_positions(const PcgWorld *world, uint64_t id) {
    size_t count;
    if (pcg_all_positions(world, id, 0, NULL, 0, &count) == PCG_STATUS_OK) return;  // a lone star
    PcgPosition *positions = malloc(count * sizeof *positions);
    // This leaves out the planets of companions, so the room is enough.
    check(pcg_positions(world, id, 365.25, positions, count, &count));
    printf("system %" PRIu64 ": %zu in orbit, the first at x = %.3f au\n", id, count,
           positions[0].position_au[0]);
    free(positions);
}

static void show_maps(const PcgWorld *world) {
    PcgSurface *surface;
    check(pcg_surface_open(world, "{\"blueprint\": \"terran\", \"seed\": 7}", &surface));
    PcgView view = {.width = 64};
    size_t size = 64 * 32 * 4;
    uint8_t *albedo = malloc(size);
    float *heights_m = malloc(size);
    PcgMap maps[] = {{PCG_MAP_ALBEDO, albedo, size}, {PCG_MAP_HEIGHT, heights_m, size}};
    check(pcg_surface_draw(surface, &view, NULL, maps, 2));
    printf("the south pole is %.0f m high, with red %d\n", heights_m[64 * 32 - 1], albedo[size - 4]);

    view.width = 128;
    expect(PCG_STATUS_SHORT_BUFFER, pcg_surface_draw(surface, &view, NULL, maps, 2));
    free(albedo);
    free(heights_m);
    pcg_surface_free(surface);
}

static void show_ground(const PcgWorld *world) {
    PcgTerrain *terrain;
    check(pcg_terrain_open(world, "{\"blueprint\": \"terran\"}", &terrain));
    PcgReply site;
    check(pcg_terrain_call(terrain, "{\"op\": \"sites\", \"count\": 1}", NULL, &site));
    printf("land at %.60s...\n", (const char *)site.data);
    pcg_reply_free(&site);

    const double camera_m[3] = {0, 0, 2e7};
    PcgTile tiles[256];
    size_t count;
    check(pcg_terrain_visible_tiles(terrain, camera_m, 1, 24, tiles, 256, &count));
    PcgMesh *mesh;
    check(pcg_terrain_mesh(terrain, &tiles[0], 17, 0, &mesh));
    printf("%zu tiles, the nearest with %zu triangles\n", count, mesh->ground.index_count / 3);
    pcg_mesh_free(mesh);

    PcgTile below;
    double direction[3];
    float heights_m[9 * 9], corner_m;
    const PcgLayer layer = {PCG_LAYER_HEIGHT, heights_m, sizeof heights_m};
    check(pcg_tile_at(camera_m, 18, &below, NULL));
    check(pcg_terrain_tile(terrain, &below, 9, &layer, 1));
    check(pcg_tile_direction(&below, 0, 0, direction));
    check(pcg_terrain_heights(terrain, direction, 1, 0, &corner_m));
    printf("a tile's corner is %.0f m high, and the point there %.0f m\n", heights_m[0], corner_m);
    pcg_terrain_free(terrain);
}

static void show_failures(const PcgWorld *world) {
    PcgReply reply;
    expect(PCG_STATUS_BAD_POINTER, pcg_call(NULL, "{}", NULL, &reply));
    expect(PCG_STATUS_BAD_UTF8, pcg_call(world, "\xff", NULL, &reply));
    expect(PCG_STATUS_NOT_FOUND, pcg_call(world, "{\"op\": \"show\", \"address\": 1e15}", NULL, &reply));

    PcgCancel *cancel = pcg_cancel_new();
    pcg_cancel(cancel);  // A game does this from another thread.
    expect(PCG_STATUS_CANCELLED, pcg_call(world, "{\"op\": \"world\"}", cancel, &reply));
    pcg_cancel_free(cancel);
    pcg_reply_free(&reply);
}

int main(void) {
    if (pcg_abi_version() != PCG_ABI_VERSION) return EXIT_FAILURE;
    PcgWorld *world;
    check(pcg_world_open("{\"seed\": \"42\", \"stars\": 4e11}", &world));

    show_stars(world);
    for (uint64_t id = 1; id <= 3; id++) show_positions(world, id);
    show_maps(world);
    show_ground(world);
    ask(world, "{\"op\": \"show\", \"address\": 7}");
    ask(world, "{\"op\": \"find\", \"query\": \"in_habitable_zone\", \"limit\": 2}");
    ask(world, "{\"op\": \"route\", \"from\": [9000, 0, 0], \"to\": [9020, 0, 0], \"jump_ly\": 15}");
    ask(world, "{\"op\": \"roll\", \"table\": \"space-loot\", \"seed\": \"chest 7\"}");
    ask(world, "{\"op\": \"level\", \"recipe\": \"cave\"}");
    show_failures(world);

    pcg_world_free(world);
    return EXIT_SUCCESS;
}
