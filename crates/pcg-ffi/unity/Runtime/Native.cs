// The C interface, as pcg.h declares it.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Pcg
{
    internal static class Native
    {
        public const uint AbiVersion = 1;
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        // There the library is linked into the player.
        const string Library = "__Internal";
#else
        const string Library = "pcg_ffi";
#endif

        [StructLayout(LayoutKind.Sequential)]
        public struct Reply { public IntPtr Data; public UIntPtr Size; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Buffer { public uint Kind; public IntPtr Data; public UIntPtr Size; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Triangles
        {
            public UIntPtr VertexCount;
            public IntPtr Positions, Normals, Uvs, Colors;
            public UIntPtr IndexCount;
            public IntPtr Indices;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Mesh { public Point OriginM; public Triangles Ground, Water; }

        [DllImport(Library)] public static extern uint pcg_abi_version();
        [DllImport(Library)] static extern IntPtr pcg_last_error();
        [DllImport(Library)] static extern IntPtr pcg_cancel_new();
        [DllImport(Library)] static extern void pcg_cancel(IntPtr cancel);
        [DllImport(Library)] static extern void pcg_cancel_free(IntPtr cancel);
        [DllImport(Library)] public static extern Status pcg_world_open(byte[] options, out WorldHandle world);
        [DllImport(Library)] public static extern void pcg_world_free(IntPtr world);
        [DllImport(Library)] public static extern Status pcg_call(WorldHandle world, byte[] request, IntPtr cancel, out Reply reply);
        [DllImport(Library)] public static extern void pcg_reply_free(ref Reply reply);
        [DllImport(Library)] public static extern Status pcg_surface_open(WorldHandle world, byte[] of, out SurfaceHandle surface);
        [DllImport(Library)] public static extern void pcg_surface_free(IntPtr surface);

        [DllImport(Library)]
        public static extern Status pcg_stars(
            WorldHandle world, ulong first, ref Origin origin, IntPtr cancel, [Out] StarPoint[] stars, UIntPtr count, out UIntPtr written);

        [DllImport(Library)]
        public static extern Status pcg_stars_near(
            WorldHandle world, ref Point centreLy, double radiusLy, ref Origin origin, IntPtr cancel,
            [Out] StarPoint[] stars, UIntPtr count, out UIntPtr written);

        [DllImport(Library)]
        public static extern Status pcg_positions(
            WorldHandle world, ulong id, double atDays, [Out] Position[] positions, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library)]
        public static extern Status pcg_all_positions(
            WorldHandle world, ulong id, double atDays, [Out] Position[] positions, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library)]
        public static extern Status pcg_surface_draw(SurfaceHandle surface, ref View view, IntPtr cancel, Buffer[] maps, UIntPtr count);

        [DllImport(Library)] public static extern Status pcg_terrain_open(WorldHandle world, byte[] of, out TerrainHandle terrain);
        [DllImport(Library)] public static extern void pcg_terrain_free(IntPtr terrain);
        [DllImport(Library)] public static extern Status pcg_terrain_call(TerrainHandle terrain, byte[] question, IntPtr cancel, out Reply reply);
        [DllImport(Library)] public static extern Status pcg_terrain_tile(TerrainHandle terrain, ref TerrainTile tile, uint samples, Buffer[] layers, UIntPtr count);
        [DllImport(Library)] public static extern Status pcg_terrain_mesh(TerrainHandle terrain, ref TerrainTile tile, uint samples, uint skirts, out IntPtr mesh);
        [DllImport(Library)] public static extern void pcg_mesh_free(IntPtr mesh);
        [DllImport(Library)] public static extern Status pcg_tile_at(ref Point direction, uint zoom, out TerrainTile tile, [Out] double[] within);
        [DllImport(Library)] public static extern Status pcg_tile_direction(ref TerrainTile tile, double across, double down, out Point direction);

        [DllImport(Library)]
        public static extern Status pcg_terrain_heights(
            TerrainHandle terrain, Point[] directions, UIntPtr count, double spacingM, [Out] float[] heightsM);

        [DllImport(Library)]
        public static extern Status pcg_terrain_visible_tiles(
            TerrainHandle terrain, ref Point positionM, double detail, uint maxZoom, [Out] TerrainTile[] tiles, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library)] public static extern Status pcg_sky_open(WorldHandle world, byte[] of, out SkyHandle sky);
        [DllImport(Library)] public static extern void pcg_sky_free(IntPtr sky);
        [DllImport(Library)] public static extern Status pcg_sky_advance(SkyHandle sky, uint budget, out double progress);
        [DllImport(Library)] public static extern Status pcg_sky_stars(SkyHandle sky, IntPtr cancel, [Out] SkyPoint[] stars, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status pcg_sky_call(SkyHandle sky, byte[] question, IntPtr cancel, out Reply reply);

        public delegate Status Question(IntPtr cancel, out Reply reply);

        /// <summary>The bytes of the reply to a JSON request.</summary>
        public static byte[] Ask(CancellationToken cancel, Question question)
        {
            var reply = new Reply();
            try
            {
                Cancellable(cancel, token => question(token, out reply));
                return Copy(reply.Data, (int)reply.Size);
            }
            finally
            {
                pcg_reply_free(ref reply);
            }
        }

        /// <summary>Holds arrays still while <paramref name="fill"/> has the library write to them.</summary>
        public static void Pinned<Kind>(IDictionary<Kind, Array> arrays, Action<Buffer[]> fill)
        {
            var pins = new List<GCHandle>();
            try
            {
                var buffers = new List<Buffer>();
                foreach (KeyValuePair<Kind, Array> array in arrays)
                {
                    Type element = array.Value.GetType().GetElementType();
                    // These two are larger when marshalled than in their array.
                    if (element == typeof(bool) || element == typeof(char)) throw new ArgumentException("use an array of numbers or colours");
                    GCHandle pin = GCHandle.Alloc(array.Value, GCHandleType.Pinned);
                    pins.Add(pin);
                    var size = (UIntPtr)(ulong)(array.Value.LongLength * Marshal.SizeOf(element));
                    buffers.Add(new Buffer { Kind = Convert.ToUInt32(array.Key), Data = pin.AddrOfPinnedObject(), Size = size });
                }
                fill(buffers.ToArray());
            }
            finally
            {
                foreach (GCHandle pin in pins) pin.Free();
            }
        }

        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            IntPtr text = pcg_last_error();
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            throw new PcgException(status, Encoding.UTF8.GetString(Copy(text, length)));
        }

        public static byte[] Copy(IntPtr data, int length)
        {
            var bytes = new byte[length];
            Marshal.Copy(data, bytes, 0, length);
            return bytes;
        }

        /// <summary>Makes a call with a native token that follows <paramref name="cancel"/>.</summary>
        public static void Cancellable(CancellationToken cancel, Func<IntPtr, Status> call)
        {
            IntPtr token = cancel.CanBeCanceled ? pcg_cancel_new() : IntPtr.Zero;
            try
            {
                Status status;
                // Disposing waits for a callback that is under way, so the token outlives it.
                using (cancel.Register(() => pcg_cancel(token))) status = call(token);
                if (status == Status.Cancelled) throw new OperationCanceledException(cancel);
                Check(status);
            }
            finally
            {
                pcg_cancel_free(token);
            }
        }
    }

    internal sealed class WorldHandle : SafeHandle
    {
        public WorldHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() { Native.pcg_world_free(handle); return true; }
    }

    internal sealed class SurfaceHandle : SafeHandle
    {
        public SurfaceHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() { Native.pcg_surface_free(handle); return true; }
    }

    internal sealed class SkyHandle : SafeHandle
    {
        public SkyHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() { Native.pcg_sky_free(handle); return true; }
    }

    internal sealed class TerrainHandle : SafeHandle
    {
        public TerrainHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() { Native.pcg_terrain_free(handle); return true; }
    }
}
