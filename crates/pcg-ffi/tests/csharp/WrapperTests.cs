// The C# wrapper, against the real library.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Pcg;

static class WrapperTests
{
    static void Main()
    {
        using (var world = new World(new WorldOptions { Seed = "42", Stars = 400000000000 }))
        {
            RecordsHaveEveryField(world);
            ACompanionsPlanetsHavePositions(world);
            RollsAndLevels(world);
            PointsTilesAndMeshesAgree(world);
            MistakesAreExceptions(world);
            ThreadsShareAWorldAndCanBeCancelled(world);
        }
        ASkyIsFoundOverFrames();
        EditsAreSaved();
        SheetsHaveOptions();
        using (var first = new World(new WorldOptions { Seed = "42", Edition = 1, Packs = { Source.Shipped("solar-system") } }))
        {
            string text = first.ToToml();
            Expect(text.Contains("format = 1") && text.Contains("[system.sol"), "options name an edition and a shipped pack");
        }
        Console.WriteLine("the C# wrapper passes");
    }

    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception($"expected that {what}");
    }

    static T Throws<T>(Action work) where T : Exception
    {
        try { work(); } catch (T error) { return error; }
        throw new Exception($"expected {typeof(T)}");
    }

    static void RecordsHaveEveryField(World world)
    {
        StarSystem[] systems = Enumerable.Range(1, 30).Select(id => world.GetSystem((ulong)id)).ToArray();
        Body[] bodies = systems.SelectMany(it => it.Planets).SelectMany(it => it.Moons.Concat(new[] { it })).ToArray();
        IEnumerable<Record> stars = systems.SelectMany(it => it.Companions.Concat(new[] { it.Star }));
        string missing = string.Join(", ", stars.Concat(bodies).SelectMany(it => it.Others.Keys).Distinct());
        Expect(missing == "", $"these have properties: {missing}");
        Expect(bodies.Length > 50 && bodies.All(it => it.RadiusKm > 0 && it.Composition.Count > 0), "bodies are filled in");

        Star home = systems[6].Star;
        var points = new StarPoint[5];
        Expect(world.GetStarsNear(points, new Origin(home.PositionLy)) == 5 && points[0].X == 0, "the origin is subtracted");
        Star[] near = world.Near(home.PositionLy, count: 5);
        Expect(points.Select(it => it.Id).SequenceEqual(near.Select(it => it.Id)), "arrays agree with records");
        Expect(world.Route(home.Name, near[1].Id, 1000).Last().JumpLy == near[1].DistanceLy, "a route has its jumps");
    }

    static void ACompanionsPlanetsHavePositions(World world)
    {
        ulong id = ulong.Parse(string.Concat(world.Find("is_planet && orbits_companion", limit: 1).Bodies[0].Address.TakeWhile(char.IsDigit)));
        Position[] positions = null;
        int own = world.GetPositions(id, 9, ref positions);
        Expect(world.GetAllPositions(id, 9, ref positions) > own && positions[own].Companion > 0 && positions[own].Planet == 1, "they come last");
    }

    static void SheetsHaveOptions()
    {
        var options = new WorldOptions { Seed = "1", Packs = { Source.FromText("loot.csv", "Nom du butin;Lourdeur\npain;3") } };
        options.Sheets.Columns["Nom du butin"] = "item";
        options.Sheets.Columns["Lourdeur"] = "weight";
        using (var world = new World(options)) Expect(world.Roll("loot").Rolls[0].Drops[0].Item == "pain", "columns are named");
        options.Sheets.Encoding = "no-such-page";
        Expect(Throws<PcgException>(() => new World(options)).Status == Status.BadRequest, "the encoding is passed on");
    }

    static void RollsAndLevels(World world)
    {
        Rolled rolled = world.Roll("space-weapon", seed: "chest 7", times: 4);
        Expect(rolled.Rolls.Length == 4 && rolled.Rolls[0].Drops[0].Stats.Count > 0, "weapons have stats");
        Expect(world.Roll("space-weapon", state: rolled.State).Rolls[0].Drops[0].Parts.Length > 0, "state is taken back");
        Level level = world.MakeLevel("cave", width: 30, height: 20);
        Expect(level.Rows.Length == 20 && !level.Legend[level.Rows[level.Start[1]][level.Start[0]].ToString()].Solid, "the start is open");
    }

    static void PointsTilesAndMeshesAgree(World world)
    {
        using (PlanetTerrain terrain = world.OpenBlueprintTerrain("terran", "7"))
        {
            GroundPoint site = terrain.FindSites(1)[0];
            Expect(site.Water == "dry" && site.Koppen != null && terrain.GetPoint(site.Lat, site.Lon).Biome == site.Biome, "a site is dry land");
            double lat = site.Lat * Math.PI / 180, lon = site.Lon * Math.PI / 180, across, down;
            double radius = terrain.Describe().RadiusM, distance = radius + site.HeightM + 100;
            var camera = new Point(distance * Math.Cos(lat) * Math.Sin(lon), distance * Math.Sin(lat), distance * Math.Cos(lat) * Math.Cos(lon));
            TerrainTile tile = TerrainTile.At(camera, 14, out across, out down);
            Expect(Math.Abs(terrain.GetHeights(new[] { tile.Direction(across, down) })[0] - site.HeightM) < 0.01, "a tile leads back to its place");

            var heights = new float[81];
            terrain.Sample(tile, 9, new Dictionary<TerrainLayer, Array> { [TerrainLayer.Height] = heights });
            TerrainMesh mesh = terrain.GetMesh(tile, 9);
            Point origin = mesh.OriginM;
            double originHeight = Math.Sqrt(origin.X * origin.X + origin.Y * origin.Y + origin.Z * origin.Z) - radius;
            Expect(Math.Abs(originHeight - heights[40]) < 0.01 && mesh.Ground.Indices.Length == 6 * 64, "a mesh has its tile's heights");
            Expect(terrain.GetVisibleTiles(camera, detail: 4).Length > 1024, "a long list of tiles is whole");
            Expect(terrain.Scatter(tile).Objects.Any(it => it.Id != 0 && it.SizeM > 0), "things are scattered");
            Expect(terrain.GetSun(0).Z > 0.99, "day 0 begins at noon");
            Expect(Throws<PcgException>(() => terrain.GetPoint(91, 0)).Message.Contains("latitude"), "a bad place is named");
        }
    }

    static void ASkyIsFoundOverFrames()
    {
        using (var world = new World(new WorldOptions { Seed = "42", Galaxy = "cluster" }))
        using (Sky sky = world.OpenSky(7, magnitude: 3))
        {
            int frames = 1;
            while (sky.Advance(50) < 1) frames++;
            SkyPoint point = sky.GetPoints()[1];
            SkyStar star = sky.GetStars(count: 1, skip: 1)[0];
            Expect(frames > 2 && point.Id == star.Id && point.Y == (float)star.Direction.Y, "points and records agree");
            Expect(point.DistanceLy == (float)star.DistanceLy && sky.Describe().Horizon == null, "the viewer is in space");
            Expect(sky.GetPixels(32, 4, 2).Count(it => it > 0) == 2 * 32 * 3 && sky.GetPicture(32)[1] == 'P', "it is drawn");
            Expect(sky.GetBodies().Length + sky.GetNebulae().Length == 0, "a cluster's star has nothing else in its sky");
        }
    }

    static void MistakesAreExceptions(World world)
    {
        Expect(Throws<PcgException>(() => world.GetBody("7.99")).Status == Status.NotFound, "there is no such planet");
        Expect(Throws<PcgException>(() => world.Find("radus_km > 1")).Message.Contains("radius_km"), "the cause is named");
        Expect(Throws<PcgException>(() => new World(new WorldOptions())).Status == Status.BadRequest, "a seed is needed");
        using (Surface surface = world.OpenBlueprint("terran"))
        {
            var maps = new Dictionary<Map, Array> { [Map.Height] = new float[16 * 8] };
            surface.Draw(new View { Width = 16 }, maps);
            Expect(((float[])maps[Map.Height]).Distinct().Count() > 100, "heights are drawn");
            Expect(Throws<PcgException>(() => surface.Draw(new View { Width = 32 }, maps)).Status == Status.ShortBuffer, "a short array is refused");
        }
    }

    static void ThreadsShareAWorldAndCanBeCancelled(World world)
    {
        var cancel = new CancellationTokenSource();
        Task search = Task.Run(() => Throws<OperationCanceledException>(() => world.Find("radius_km < 0", budget: 1000000000, cancel: cancel.Token)));
        Expect(!search.Wait(200) && world.GetStar(7).Id == 7, "a search holds up nothing");
        cancel.Cancel();
        search.Wait();
    }

    static void EditsAreSaved()
    {
        string path = Path.GetTempFileName();
        var options = new WorldOptions { Seed = "Zoë", Packs = { Source.FromText("pack.toml", "galaxy.spiral.stars = 99") } };
        using (var made = new World(options)) File.WriteAllText(path, made.ToToml());
        var world = new World(new WorldOptions { World = Source.FromFile(path) });
        world.Edit(7, new Dictionary<string, object> { ["name"] = "Zoë", ["data.founded"] = "2031-01-02T03:04:05Z", ["color"] = null });
        world.Save();
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.GetStar(7));
        using (var opened = new World(new WorldOptions { World = Source.FromFile(path) }))
            Expect((string)opened.GetStar("zoë").Data["founded"] == "2031-01-02T03:04:05Z" && opened.GetStars(new StarPoint[500]) == 99, "the file has it all");
        File.Delete(path);
    }
}
