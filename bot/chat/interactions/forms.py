"""Reopens a form that was filled in wrongly, with everything that was typed."""

from msgspec.structs import replace

from bot.chat.house import Click, House
from bot.errors import InputError, RefusedError
from bot.language import tr
from bot.render.cards import BLUE, Button, Card, Form, Input
from bot.render.text import escape


def _as_typed(one: Input, typed: str) -> Input:
    return replace(one, value=typed, choices=[replace(choice, chosen=choice.value == typed) for choice in one.choices])


async def offer_again(house: House, click: Click, form: Form, error: InputError) -> None:
    typed = replace(form, inputs=[_as_typed(one, click.form.get(one.key, "")) for one in form.inputs])
    button = Button(f"again:{house.drafts.put(click.reply.person.id, typed)}", tr("Correct it"), BLUE, "✏️")
    await click.reply.send(Card(content=f"{escape(str(error))} " + tr("Nothing has changed yet."), rows=[[button]]))


async def reopen(house: House, click: Click) -> None:
    form = house.drafts.get(click.value)
    if not isinstance(form, Form):
        raise RefusedError("That form has lapsed. Open it again from where you found it.")
    await click.reply.form(form)
