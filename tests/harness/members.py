"""Members, and what they can do in a Discord client."""

from tests.harness import limits
from tests.harness.answers import AUTOCOMPLETE, COMMAND, COMPONENT, FORM_SUBMIT, Answer
from tests.harness.messages import File, Message, timestamp
from tests.harness.places import Channel, Role

SUBCOMMAND, GROUP = 1, 2
OPTION_TYPES = {3: str, 4: int, 5: bool, 7: Channel, 8: Role, 10: (int, float), 11: tuple}

RED = 4


class Member:
    """A user who is in every server; each action is sent at once and gives an `Answer` to await."""

    def __init__(self, fake, name, *, moderator=False, bot=False):
        self.locale = "en-US"
        self.fake, self.name, self.moderator, self.bot = fake, name, moderator, bot
        self.id = fake.snowflake()
        self.roles = []
        fake.users[self.id] = self

    def __repr__(self):
        return f"<Member {self.name}>"

    @property
    def mention(self):
        return f"<@{self.id}>"

    def slash(self, channel, command, /, **options):
        """Run a registered command; a file is `(name, bytes)`, and a choice is its value or its name."""
        return self._command(COMMAND, channel, command, options)

    async def confirm(self, channel, command, /, **options):
        """Run a command, and press the red button of the question that it asks, if any. Return the last answer."""
        answer = await self.slash(channel, command, **options)
        red = [one for one in answer.panel.controls if one.get("style") == RED] if answer.panel else []
        return await self.click(answer.panel, red[0]["custom_id"]) if red else answer

    def autocomplete(self, channel, command, /, **options):
        """Ask for suggestions for the last option given."""
        return self._command(AUTOCOMPLETE, channel, command, options)

    def press(self, message, label):
        assert message is not None, f"there is no message on which to press {label!r}"
        return self.click(message, message.button(label)["custom_id"])

    def choose(self, message, placeholder, *choices):
        """Pick from a select: options by label or value, or else members, roles or channels."""
        assert message is not None, f"there is no message on which to choose {choices!r}"
        select = message.select(placeholder)
        data = self._picked(select, choices, message.channel, resolved := {})
        data |= {"component_type": select["type"], "resolved": resolved}
        return Answer(self, message.channel, COMPONENT, data, message)

    def click(self, message, custom_id, values=None):
        """Send a click by custom_id, whether or not the message has such a control."""
        data = {"custom_id": custom_id, "component_type": limits.BUTTON}
        if values is not None:
            data |= {"component_type": limits.STRING_SELECT, "values": values}
        return Answer(self, message.channel, COMPONENT, data, message)

    def submit(self, answer, /, **values):
        """Send the form that `answer` opened; inputs that are left out keep what they show."""
        assert values.keys() <= answer.inputs.keys(), f"the form's inputs are {list(answer.inputs)}"
        resolved = {}

        def fill(part):
            if part["type"] == limits.ROW:
                return {"type": limits.ROW, "components": [fill(child) for child in part["components"]]}
            if part["type"] == limits.LABEL:
                return {"type": limits.LABEL, "component": fill(part["component"])}
            if "custom_id" not in part:
                return {"type": part["type"]}
            return {"type": part["type"]} | self._filled(part, values.get(part["custom_id"]), answer.channel, resolved)

        parts = [fill(part) for part in answer.form["components"]]
        data = {"custom_id": answer.form["custom_id"], "components": parts, "resolved": resolved}
        return Answer(self, answer.channel, FORM_SUBMIT, data, answer.source)

    def say(self, channel, text="chatter"):
        message = Message(channel, self)
        message.content = text
        channel.add(message)
        return message

    def user_payload(self):
        names = {"username": f"user{self.id}", "global_name": self.name, "discriminator": "0"}
        return names | {"id": str(self.id), "avatar": None, "bot": self.bot}

    def member_payload(self, guild):
        roles = [role for role in self.roles if role.id in guild.roles] + ([guild.moderators] if self.moderator else [])
        joined = {"joined_at": timestamp(self.id), "flags": 0, "deaf": False, "mute": False}
        return joined | {"user": self.user_payload(), "roles": [str(role.id) for role in roles]}

    def _command(self, kind, channel, command, options):
        top, *path = command.lstrip("/").split()
        registered = self.fake.commands.get(channel.guild.id, []) + self.fake.commands.get(None, [])
        spec = _named(registered, top)
        data = level = {key: spec[key] for key in ("id", "name", "type", "guild_id") if key in spec}
        for word in path:
            spec = _named(spec.get("options", []), word)
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        offered = spec.get("options", [])
        assert all(option["type"] not in (SUBCOMMAND, GROUP) for option in offered), f"/{command} needs a subcommand"
        data["resolved"] = {}
        level["options"] = [self._option(_named(offered, k), v, channel, data["resolved"]) for k, v in options.items()]
        if kind == AUTOCOMPLETE:
            level["options"][-1]["focused"] = True
        else:
            missing = [option["name"] for option in offered if option.get("required") and option["name"] not in options]
            assert not missing, f"/{command} needs {missing}"
        if channel.archived and not channel.locked:
            channel.reopen()
        return Answer(self, channel, kind, data)

    def _option(self, spec, value, channel, resolved):
        if spec.get("choices"):
            value = _offered(spec["choices"], "name", value)
        assert isinstance(value, OPTION_TYPES.get(spec["type"], (Member, Role))), f"{value!r} does not fit {spec}"
        if isinstance(value, int | float):
            assert spec.get("min_value", value) <= value <= spec.get("max_value", value), f"{value} is outside {spec}"
        elif isinstance(value, str):
            assert spec.get("min_length", 0) <= len(value) <= spec.get("max_length", 6000), f"bad length for {spec}"
        else:
            value = self._resolve(value, channel, resolved)
        return {"name": spec["name"], "type": spec["type"], "value": value}

    def _filled(self, part, value, channel, resolved):
        if part["type"] == limits.TEXT_INPUT:
            text = str((part.get("value") or "") if value is None else value)
            if text or part.get("required", True):
                least, most = part.get("min_length") or 1, part.get("max_length") or 4000
                assert least <= len(text) <= most, f"a client would not send {text!r} for {part}"
            return {"custom_id": part["custom_id"], "value": text}
        if value is None:
            value = [option["value"] for option in part.get("options", []) if option.get("default")]
        if value == [] and not part.get("required", True):
            return {"custom_id": part["custom_id"], "values": []}
        return self._picked(part, value if isinstance(value, list) else [value], channel, resolved)

    def _picked(self, select, choices, channel, resolved):
        least, most = select.get("min_values", 1), select.get("max_values", 1)
        assert least <= len(choices) <= most, f"{select['custom_id']!r} takes {least} to {most} values"
        if "options" in select:
            values = [_offered(select["options"], "label", str(choice)) for choice in choices]
        else:
            values = [self._resolve(choice, channel, resolved) for choice in choices]
        return {"custom_id": select["custom_id"], "values": values}

    def _resolve(self, thing, channel, resolved):
        if isinstance(thing, tuple):
            name, data = thing
            thing = self.fake.file(name, data.encode() if isinstance(data, str) else data)
        if isinstance(thing, Member):
            member = thing.member_payload(channel.guild) | {"permissions": str(channel.permissions(thing))}
            entries = {"users": member.pop("user"), "members": member}
        elif isinstance(thing, Channel):
            entries = {"channels": thing.payload() | {"permissions": str(thing.permissions(self))}}
        else:
            entries = {"attachments" if isinstance(thing, File) else "roles": thing.payload()}
        for kind, entry in entries.items():
            resolved.setdefault(kind, {})[str(thing.id)] = entry
        return str(thing.id)


def _named(specs, name):
    found = [spec for spec in specs if spec["name"] == name]
    assert found, f"{name!r} is not among {[spec['name'] for spec in specs]}"
    return found[0]


def _offered(options, title, wanted):
    found = (
        [option for option in options if option[title] == wanted]
        or [option for option in options if option["value"] == wanted]
        or [option for option in options if str(wanted) in option[title]]
    )
    assert len(found) == 1, f"{len(found)} of {[option[title] for option in options]} match {wanted!r}"
    return found[0]["value"]
