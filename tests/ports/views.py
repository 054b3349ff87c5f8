"""What other graphics stacks are asked to draw: a name, a scene, a script and a number of steps."""

SIZE = 480, 270

VIEWS = [
    ("mesh", "mesh", "set interference rain", 60),
    ("smooth mesh", "mesh", "set look smooth\nset interference rain", 40),
    ("slanting walls", "mesh", "set grid 300x400\nwall 20 20 250 330 3\nset interference rain", 40),
    ("lit pool", "mesh", "set look realistic\nset interference rain", 40),
    ("tank", "mesh", "set look heights\nset interference none\nsource 40 60 14 40\nwall 80 0 90 70 1", 90),
    ("picture", "picture", "", 60),
    ("lake", "picture", "set look lake\nset wind 3\nset rainfall 9", 40),
    ("pool", "pool", "", 60),
    ("rain on the pool, from below", "pool", "set quality low\nset rain 60\ndive", 60),
    ("coast", "coast", "", 60),
    ("ocean", "ocean", "", 60),
    ("river", "river", "", 60),
    ("shore", "shore", "", 60),
    ("a curling breaker", "shore", "set terrain point\nset swell 2.2\nset swell_period 12\nset quality high\ncamera 50 7 26 -200 0.6 -62", 60),
]


def assert_alike(case, name, got, wanted):
    difference = abs(got - wanted)
    print(f"{name}: levels differ by {difference.mean():.2f} on average, and {100 * (difference > 24).mean():.2f}% by over 24")
    case.assertGreater(wanted.std((0, 1)).max(), 10)
    case.assertLess(difference.mean(), 2.5)
    case.assertLess((difference > 24).mean(), 0.01)
