from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("library", "0003_collections_sharing_and_uploads")]

    operations = [
        migrations.RenameField("piece", "fingerprint", "notes_digest"),
        migrations.AddField(
            "piece", "bars_digest", models.CharField(blank=True, db_index=True, max_length=32)
        ),
    ]
