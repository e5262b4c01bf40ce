"""The lessons and their scenes."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from valuescope.api.needs import Shelf
from valuescope.api.replies import Json
from valuescope.service.errors import UnknownError

router = APIRouter(prefix="/api", tags=["lessons"])


class SceneEntry(TypedDict):
    """`url` is relative to the site's root."""

    id: str
    title: str
    url: str
    teaser: str
    question: bool


class LessonEntry(TypedDict):
    id: str
    title: str
    summary: str
    scenes: list[SceneEntry]


@router.get("/lessons")
async def list_lessons(library: Shelf) -> list[LessonEntry]:
    """Every lesson, with its scenes in order."""

    def entry(name: str) -> SceneEntry:
        scene = library.scenes[name]
        asks = scene.question is not None
        return SceneEntry(
            id=name, title=scene.title, url=f"#/{name}", teaser=scene.teaser, question=asks
        )

    return [
        LessonEntry(
            id=name,
            title=lesson.title,
            summary=lesson.summary,
            scenes=[entry(scene) for scene in lesson.scenes],
        )
        for name, lesson in library.lessons.items()
    ]


@router.get("/scenes/{scene_id}")
async def get_scene(scene_id: str, library: Shelf) -> Json:
    """A scene's file with its defaults filled in, as the page reads it."""
    if scene_id not in library.scenes:
        raise UnknownError(f"there is no scene {scene_id!a}")
    return Json({"id": scene_id, **library.scenes[scene_id].model_dump(exclude_none=True)})
