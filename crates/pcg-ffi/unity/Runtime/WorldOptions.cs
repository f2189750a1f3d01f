using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Pcg
{
    /// <summary>Which world to open. Give a seed or a saved world.</summary>
    public sealed class WorldOptions
    {
        /// <summary>A number, or any text.</summary>
        public string Seed { get; set; }
        public string Preset { get; set; }
        public string Galaxy { get; set; }
        public long? Stars { get; set; }
        /// <summary>Of the built-in tables. The default is the newest, or a saved world's own.</summary>
        public int? Edition { get; set; }
        public Source World { get; set; }
        /// <summary>Later ones win.</summary>
        public List<Source> Packs { get; } = new List<Source>();
        public SheetOptions Sheets { get; } = new SheetOptions();

        internal JObject ToJson() => Json.Of(
            ("seed", Seed), ("preset", Preset), ("galaxy", Galaxy), ("stars", Stars), ("edition", Edition),
            ("world", World?.Json), ("packs", Packs.Select(pack => pack.Json).ToArray()),
            ("sheets", Json.Of(("encoding", Sheets.Encoding), ("columns", Sheets.Columns))));
    }

    /// <summary>How to read the packs' spreadsheets.</summary>
    public sealed class SheetOptions
    {
        /// <summary>Of CSV files that are not Unicode, such as "windows-1250". It needs a library with the code-pages feature.</summary>
        public string Encoding { get; set; }
        /// <summary>What each column holds, by its header, such as ["Objet"] = "item".</summary>
        public Dictionary<string, string> Columns { get; } = new Dictionary<string, string>();
    }

    /// <summary>A pack or a saved world.</summary>
    public sealed class Source
    {
        internal JObject Json { get; private set; }

        Source() { }

        public static Source FromFile(string path) => new Source { Json = Pcg.Json.Of(("path", path)) };

        /// <summary>For a TextAsset. The name stands for it in errors.</summary>
        public static Source FromText(string name, string text) => new Source { Json = Pcg.Json.Of(("name", name), ("text", text)) };

        /// <summary>A pack that is compiled into the library, such as "solar-system".</summary>
        public static Source Shipped(string name) => new Source { Json = Pcg.Json.Of(("shipped", name)) };
    }

    /// <summary>An address, a name, a star's id or a point in light years.</summary>
    public struct Place
    {
        internal object Value;

        public static implicit operator Place(string address) => new Place { Value = address };
        public static implicit operator Place(ulong id) => new Place { Value = id };
        public static implicit operator Place(Point pointLy) => new Place { Value = pointLy };
    }
}
