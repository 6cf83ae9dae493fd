using System.Diagnostics.CodeAnalysis;

namespace Moodflock;

/// <summary>Up to four groups. For more, put in a set from World.AddGroupSet.</summary>
public readonly record struct GroupList
{
    private readonly GroupId _first;
    private readonly GroupId _second;
    private readonly GroupId _third;
    private readonly GroupId _fourth;

    /// <summary>Makes the empty list. In contrast, <c>default</c> lists group 0.</summary>
    public GroupList()
        : this(GroupId.None)
    {
    }

    /// <summary>Makes a list of these groups.</summary>
    public GroupList(
        GroupId first, GroupId? second = null, GroupId? third = null, GroupId? fourth = null)
    {
        _first = first;
        _second = second ?? GroupId.None;
        _third = third ?? GroupId.None;
        _fourth = fourth ?? GroupId.None;
    }

    /// <summary>Returns the group at one of the four places, or GroupId.None.</summary>
    public GroupId this[int index] => Errors.CheckIndex(index, Constants.GroupList) switch
    {
        0 => _first,
        1 => _second,
        2 => _third,
        _ => _fourth,
    };

    /// <summary>Makes a list of one group.</summary>
    [SuppressMessage("Usage", "CA2225", Justification = "The constructor does the same.")]
    public static implicit operator GroupList(GroupId group) => new(group);

    /// <inheritdoc/>
    public override string ToString() => $"[{_first}, {_second}, {_third}, {_fourth}]";
}
