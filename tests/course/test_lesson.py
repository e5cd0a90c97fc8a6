from t2s_lab.course import lesson
from t2s_lab.course.lesson import Curves, source, unused


def test_an_unused_name_is_numbered_past_files_and_folders(tmp_path):
    wanted = tmp_path / "new" / "chair.glb"
    assert unused(wanted) == wanted
    wanted.touch()
    (tmp_path / "new" / "chair-2.glb").mkdir()
    assert unused(wanted).name == "chair-3.glb"


def test_a_listing_names_its_module_and_keeps_code_as_text():
    listing = source(Curves.add, lesson)
    assert listing.data.startswith("`t2s_lab.widgets.curves`\n```python\ndef add(self")
    assert listing._repr_html_().count("<code>") == 2 and "&lt;code&gt;" in listing._repr_html_()
