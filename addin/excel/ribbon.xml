<customUI xmlns="http://schemas.microsoft.com/office/2009/07/customui" onLoad="CorrregLoaded">
  <ribbon>
    <tabs>
      <tab id="corrreg" label="corrreg">
        <group id="analysis" getLabel="CorrregLabel">
          <button id="report" size="large" imageMso="ChartTypeXYScatterInsertGallery"
                  getLabel="CorrregLabel" getSupertip="CorrregTip" onAction="CorrregPressed"/>
          <button id="refresh" size="large" imageMso="RefreshAll"
                  getLabel="CorrregLabel" getSupertip="CorrregTip" onAction="CorrregPressed"/>
          <button id="word" size="large" imageMso="FileSaveAsWordDocx"
                  getLabel="CorrregLabel" getSupertip="CorrregTip" onAction="CorrregPressed"/>
        </group>
        <group id="homework" getLabel="CorrregLabel">
          <menu id="handout" size="large" imageMso="FileSendAsAttachment"
                getLabel="CorrregLabel" getSupertip="CorrregTip">${handout}</menu>
          <button id="mark" size="large" imageMso="AcceptInvitation"
                  getLabel="CorrregLabel" getSupertip="CorrregTip" onAction="CorrregPressed"/>
        </group>
        <group id="learning" getLabel="CorrregLabel">
          <menu id="lesson" size="large" imageMso="FileOpen"
                getLabel="CorrregLabel" getSupertip="CorrregTip">${lesson}</menu>
          <menu id="language" size="large" imageMso="SetLanguage"
                getLabel="CorrregLabel" getSupertip="CorrregTip">${language}</menu>
          <button id="help" size="large" imageMso="Help"
                  getLabel="CorrregLabel" getSupertip="CorrregTip" onAction="CorrregPressed"/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
