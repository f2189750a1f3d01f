// Runs workload.txt from stdin through the C# wrapper.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;
using Pcg;

static class Workload
{
    static readonly BinaryWriter Out = new BinaryWriter(Console.OpenStandardOutput());

    static void Main()
    {
        World world = null;
        var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        for (string line; (line = input.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            Func<int, double> number = at => double.Parse(words[at], CultureInfo.InvariantCulture);
            JObject json = line.Contains("{") ? JObject.Parse(line.Substring(line.IndexOf('{'))) : null;
            switch (words[0])
            {
                case "part":
                    Out.Write(Encoding.UTF8.GetBytes($"\n== {line.Substring(5)} ==\n"));
                    break;
                case "open":
                    world?.Dispose();
                    JToken packs = json["packs"] ?? new JArray();
                    json.Remove("packs");
                    WorldOptions options = json.ToObject<WorldOptions>();
                    options.Packs.AddRange(packs.Select(pack => pack["shipped"] != null
                        ? Source.Shipped((string)pack["shipped"])
                        : Source.FromText((string)pack["name"], (string)pack["text"])));
                    world = new World(options);
                    break;
                case "call":
                    Out.Write(world.CallForBytes(json));
                    break;
                case "stars":
                    Write(number(2), stars => world.GetStars(stars, ulong.Parse(words[1])));
                    break;
                case "near":
                    Write(number(4), stars => world.GetStarsNear(stars, new Origin(new Point(number(1), number(2), number(3)))));
                    break;
                case "positions":
                    Position[] positions = null;
                    int count = world.GetPositions(ulong.Parse(words[1]), number(2), ref positions);
                    positions.Take(count).ToList().ForEach(Write);
                    break;
                case "draw":
                    Draw(world, uint.Parse(words[1]), json);
                    break;
            }
        }
        Out.Flush();
    }

    static void Write(double room, Func<StarPoint[], int> fill)
    {
        var stars = new StarPoint[(int)room];
        foreach (StarPoint it in stars.Take(fill(stars)))
        {
            Out.Write(it.Id);
            foreach (float number in new[] { it.X, it.Y, it.Z, it.LuminositySun, it.TemperatureK, it.RadiusSun, it.MassSun }) Out.Write(number);
            Out.Write(new[] { it.R, it.G, it.B, it.A });
        }
    }

    static void Write(Position it)
    {
        foreach (double number in new[] { it.PositionAu, it.VelocityKmS }.SelectMany(p => new[] { p.X, p.Y, p.Z })) Out.Write(number);
        foreach (uint number in new[] { it.Companion, it.Planet, it.Moon, 0u }) Out.Write(number);
    }

    static void Draw(World world, uint width, JObject of)
    {
        Map[] kinds = { Map.Albedo, Map.Height, Map.Normal, Map.Roughness, Map.Emission, Map.Clouds };
        Dictionary<Map, Array> maps = kinds.ToDictionary(kind => kind, kind => (Array)new byte[2 * width * width]);
        using (Surface surface = world.OpenBlueprint((string)of["blueprint"], atDays: (double?)of["at_days"] ?? 0))
            surface.Draw(new View { Width = width }, maps);
        foreach (Map kind in kinds) Out.Write((byte[])maps[kind]);
    }
}
