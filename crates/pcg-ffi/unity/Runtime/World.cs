using System;
using System.Collections.Generic;
using System.Threading;
using Newtonsoft.Json.Linq;

namespace Pcg
{
    /// <summary>An open world. Any number of threads may use it, even while one edits or disposes of it.</summary>
    public sealed class World : IDisposable
    {
        readonly WorldHandle handle;

        public World(WorldOptions options)
        {
            if (Native.pcg_abi_version() != Native.AbiVersion) throw new InvalidOperationException("the pcg library is from another release");
            Native.Check(Native.pcg_world_open(Json.Write(options.ToJson()), out handle));
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Fills the array with stars in order of id, and returns how many. The first are a fair sample.</summary>
        public int GetStars(StarPoint[] stars, ulong first = 1, Origin? origin = null, CancellationToken cancel = default(CancellationToken))
        {
            Origin zero = origin ?? new Origin(new Point());
            UIntPtr written = UIntPtr.Zero;
            Native.Cancellable(cancel, token => Native.pcg_stars(handle, first, ref zero, token, stars, (UIntPtr)stars.Length, out written));
            return (int)written;
        }

        /// <summary>Fills the array with the stars nearest to the origin, nearest first, and returns how many.</summary>
        public int GetStarsNear(
            StarPoint[] stars, Origin origin, double radiusLy = double.PositiveInfinity, CancellationToken cancel = default(CancellationToken))
        {
            UIntPtr written = UIntPtr.Zero;
            Native.Cancellable(cancel, token =>
                Native.pcg_stars_near(handle, ref origin.PositionLy, radiusLy, ref origin, token, stars, (UIntPtr)stars.Length, out written));
            return (int)written;
        }

        /// <summary>Writes where a system's companions and its primary's bodies are on a day, and returns how many. The array grows if it must.</summary>
        public int GetPositions(ulong id, double atDays, ref Position[] positions) => WritePositions(false, id, atDays, ref positions);

        /// <summary>As <see cref="GetPositions"/>, followed by each companion's planets and moons.</summary>
        public int GetAllPositions(ulong id, double atDays, ref Position[] positions) => WritePositions(true, id, atDays, ref positions);

        int WritePositions(bool all, ulong id, double atDays, ref Position[] positions)
        {
            positions = positions ?? new Position[0];
            while (true)
            {
                UIntPtr capacity = (UIntPtr)positions.Length, count;
                Status status = all
                    ? Native.pcg_all_positions(handle, id, atDays, positions, capacity, out count)
                    : Native.pcg_positions(handle, id, atDays, positions, capacity, out count);
                if (status != Status.ShortBuffer)
                {
                    Native.Check(status);
                    return (int)count;
                }
                positions = new Position[(int)count];
            }
        }

        /// <summary>The primary star of the system that an address is in.</summary>
        public Star GetStar(Place address) => Call<Star>(Json.Of(("op", "star"), ("address", address.Value)));

        public StarSystem GetSystem(Place address) => Call<StarSystem>(Json.Of(("op", "show"), ("address", GetStar(address).Id)));

        public Body GetBody(string address)
        {
            Body body = Call<Body>(Json.Of(("op", "show"), ("address", address)));
            return body.Blueprint != null ? body : throw new PcgException(Status.BadRequest, $"{address} is a star; give a planet or moon");
        }

        public Star[] Near(Place place, double? radiusLy = null, int? count = null) =>
            Call<Star[]>(Json.Of(("op", "near"), ("place", place.Value), ("radius_ly", radiusLy), ("count", count)));

        /// <summary>Both ends are included. It throws with NoRoute or BudgetSpent if it finds none.</summary>
        public Star[] Route(
            Place from, Place to, double jumpLy, bool fast = false, string via = null, long? budget = null,
            CancellationToken cancel = default(CancellationToken)) =>
            Call<Star[]>(Json.Of(
                ("op", "route"), ("from", from.Value), ("to", to.Value), ("jump_ly", jumpLy), ("fast", fast), ("via", via), ("budget", budget)), cancel);

        public Found Find(
            string query, int? limit = null, ulong? first = null, long? budget = null, Place? near = null, double? radiusLy = null,
            CancellationToken cancel = default(CancellationToken)) =>
            Call<Found>(Json.Of(
                ("op", "find"), ("query", query), ("limit", limit), ("first", first), ("budget", budget), ("near", near?.Value), ("radius_ly", radiusLy)), cancel);

        /// <summary>Null gives a field back to the generator, and "remove" = true takes the object out.</summary>
        public void Edit(Place address, IDictionary<string, object> fields) =>
            CallForBytes(Json.Of(("op", "edit"), ("address", address.Value), ("set", fields)));

        /// <summary>Adds the edits to the file that the world was opened from.</summary>
        public void Save() => CallForBytes(Json.Of(("op", "save")));

        /// <summary>The text of the world file, edits and all.</summary>
        public string ToToml() => (string)Call<JObject>(Json.Of(("op", "world_text")))["text"];

        public Surface OpenSurface(string address, IDictionary<string, object> overrides = null, double atDays = 0) =>
            new Surface(handle, Json.Of(("address", address), ("overrides", overrides), ("at_days", atDays)));

        /// <summary>A typical planet of a blueprint.</summary>
        public Surface OpenBlueprint(string blueprint, string seed = null, IDictionary<string, object> overrides = null, double atDays = 0) =>
            new Surface(handle, Json.Of(("blueprint", blueprint), ("seed", seed), ("overrides", overrides), ("at_days", atDays)));

        /// <summary>The ground of a solid planet or moon.</summary>
        public PlanetTerrain OpenTerrain(string address, IDictionary<string, object> overrides = null) =>
            new PlanetTerrain(handle, Json.Of(("address", address), ("overrides", overrides)));

        /// <summary>The ground of a typical planet of a blueprint.</summary>
        public PlanetTerrain OpenBlueprintTerrain(string blueprint, string seed = null, IDictionary<string, object> overrides = null) =>
            new PlanetTerrain(handle, Json.Of(("blueprint", blueprint), ("seed", seed), ("overrides", overrides)));

        /// <summary>Starts on the sky of a place. A latitude and longitude stand the viewer on a planet or moon.</summary>
        public Sky OpenSky(
            Place place, double? magnitude = null, double? radiusLy = null, bool dust = true, double? lat = null, double? lon = null, double? atDays = null) =>
            new Sky(handle, Json.Of(
                ("place", place.Value), ("magnitude", magnitude), ("radius_ly", radiusLy), ("dust", dust), ("lat", lat), ("lon", lon), ("at_days", atDays)));

        /// <summary>The same seed gives the same rolls. <paramref name="on"/> is an address whose fields join the context.</summary>
        public Rolled Roll(
            string table, string seed = null, int times = 1, IDictionary<string, object> context = null, string on = null, JObject state = null) =>
            Call<Rolled>(Json.Of(("op", "roll"), ("table", table), ("seed", seed), ("times", times), ("context", context), ("on", on), ("state", state)));

        public Level MakeLevel(
            string recipe, string seed = null, int? width = null, int? height = null, double? difficulty = null,
            CancellationToken cancel = default(CancellationToken)) =>
            Call<Level>(Json.Of(("op", "level"), ("recipe", recipe), ("seed", seed), ("width", width), ("height", height), ("difficulty", difficulty)), cancel);

        /// <summary>Any request of pcg-api whose reply is JSON.</summary>
        public T Call<T>(JObject request, CancellationToken cancel = default(CancellationToken)) => Json.Read<T>(CallForBytes(request, cancel));

        /// <summary>Any request, such as "map" for a PNG file or "model" for a glTF.</summary>
        public byte[] CallForBytes(JObject request, CancellationToken cancel = default(CancellationToken)) =>
            Native.Ask(cancel, (IntPtr token, out Native.Reply reply) => Native.pcg_call(handle, Json.Write(request), token, out reply));
    }
}
