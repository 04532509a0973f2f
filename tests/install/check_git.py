from tests.install.installing import do_the_main_job, install


def test_a_git_url_installs_a_site_that_does_the_main_job(source, venv, new_page):
    install(venv, f"git+{source.as_uri()}", source)
    do_the_main_job(venv, new_page)
