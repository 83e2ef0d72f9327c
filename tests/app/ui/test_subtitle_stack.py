from app.ui.subtitle_stack import LINGER_S, Subtitle, SubtitleStack

LONG, SHORT = Subtitle("あ" * 40), Subtitle("い")


def test_a_new_subtitle_appears_at_once_and_the_earlier_stays_until_it_is_read():
    stack = SubtitleStack()
    stack.add(LONG, 3, now=0, characters_a_second=4)
    stack.add(SHORT, 1, now=1, characters_a_second=4)
    assert stack.visible(1, room=3, most=20) == stack.visible(9.9, room=3, most=20) == [LONG, SHORT]
    assert stack.visible(10.1, room=3, most=20) == [SHORT]
    assert stack.visible(10.3 + LINGER_S, room=3, most=20) == []


def test_a_subtitle_is_held_for_its_length_at_the_reading_speed():
    def seconds_shown(subtitle, speed):
        (stack := SubtitleStack()).add(subtitle, 1, now=0, characters_a_second=speed)
        return next(now for now in range(99) if not stack.visible(now, room=3, most=20))

    assert [seconds_shown(*case) - LINGER_S for case in ((SHORT, 4), (LONG, 8), (LONG, 4))] == [2, 5, 10]


def test_a_short_subtitle_is_held_for_two_seconds_even_when_crowded():
    stack = SubtitleStack()
    stack.add(SHORT, 1, now=0, characters_a_second=4)
    stack.add(LONG, 3, now=0.1, characters_a_second=4)
    assert stack.visible(1.9, room=3, most=20) == [SHORT, LONG]


def test_the_newest_subtitle_stays_whole_however_long():
    stack = SubtitleStack()
    stack.add(LONG, 3, now=0, characters_a_second=4)
    stack.add(SHORT, 30, now=0, characters_a_second=4)
    assert stack.visible(0, room=3, most=20) == [SHORT]
