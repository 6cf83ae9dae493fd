using System;
using System.Numerics;

namespace Moodflock;

/// <summary>
/// A world owns agents, groups and obstacles, and advances them one fixed tick at a time. Calls
/// from several threads take turns. Most of its methods are generated from the C headers.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    // Each call locks the handle, so it never overlaps another call or Dispose.
    private readonly WorldHandle _handle;

    /// <summary>Makes an empty world with the default settings.</summary>
    public World()
        : this(new WorldDef())
    {
    }

    /// <summary>Makes an empty world at tick 0, with the exact predictor.</summary>
    public World(in WorldDef def)
    {
        mf_world_def raw = def.Checked(nameof(def));
        mf_error error;
        Errors.Check(Native.mf_world_create(&raw, out _handle, &error), &error);
    }

    internal World(WorldHandle handle) => _handle = handle;

    private WorldHandle Handle =>
        _handle.IsClosed ? throw Errors.Disposed(nameof(World)) : _handle;

    /// <summary>Builds a scene file, or else the bundled scene of that name.</summary>
    public static World FromScene(string nameOrPath)
    {
        using Scene scene = Scene.Read(nameOrPath);
        return scene.Build();
    }

    /// <summary>Makes a world from a snapshot. Only the def's threads and ISA are used.</summary>
    public static World FromSnapshot(ReadOnlySpan<byte> snapshot, in WorldDef? def = null)
    {
        mf_world_def raw = (def ?? new WorldDef()).Checked(nameof(def));
        fixed (byte* bytes = snapshot)
        {
            mf_error error;
            Status status = Native.mf_world_load(
                &raw, bytes, (nuint)snapshot.Length, out WorldHandle handle, &error);
            Errors.Check(status, &error);
            return new World(handle);
        }
    }

    /// <summary>Returns a snapshot in a new array.</summary>
    public byte[] Save()
    {
        lock (_handle)
        {
            byte[] snapshot = new byte[SnapshotSize()];
            Save(snapshot);
            return snapshot;
        }
    }

    /// <summary>Chooses the types of event that are queued from now on.</summary>
    public void SelectEvents(params EventType[] types)
    {
        ulong bits = 0;
        foreach (EventType type in types ?? throw new ArgumentNullException(nameof(types)))
        {
            if (!Enum.IsDefined(typeof(EventType), type))
            {
                throw new ArgumentOutOfRangeException(nameof(types), type, "No such event type.");
            }
            bits |= 1UL << (int)type;
        }
        SelectEvents(bits);
    }

    /// <summary>
    /// Gives the world a tile map, row by row. Each tile is an index into <paramref name="kinds"/>.
    /// With no kinds, a tile of 0 is ground and any other is a wall.
    /// </summary>
    public void SetMap(
        int columns, Vector2 tileSize, ReadOnlySpan<byte> tiles,
        ReadOnlySpan<TileKind> kinds = default)
    {
        if (columns <= 0 || tiles.Length % columns != 0)
        {
            throw new ArgumentException(
                $"{tiles.Length} tiles do not make whole rows of {columns}.", nameof(tiles));
        }
        fixed (byte* firstTile = tiles)
        fixed (TileKind* firstKind = kinds)
        {
            mf_map_def map;
            Native.mf_map_def_init(&map, (nuint)sizeof(mf_map_def));
            map.columns = (uint)columns;
            map.rows = (uint)(tiles.Length / columns);
            map.tile_size = tileSize;
            map.tiles = firstTile;
            map.kinds = (mf_tile_kind*)firstKind;
            map.kind_count = (uint)kinds.Length;
            SetMap(&map);
        }
    }

    /// <summary>Takes the tile map away.</summary>
    public void RemoveMap() => SetMap(null);

    /// <summary>Frees the world, after any call that another thread is making.</summary>
    public void Dispose()
    {
        lock (_handle)
        {
            _handle.Dispose();
        }
    }

    private void SetMap(mf_map_def* map)
    {
        lock (_handle)
        {
            mf_error error;
            Errors.Check(Native.mf_world_set_map(Handle, map, &error), &error);
        }
    }
}
